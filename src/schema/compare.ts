import { parseQuantity } from '../formats/quantity.js';
import { Field } from '../manifest/field.js';
import { isObject } from '../manifest/json.js';
import { holdsUnknown } from '../manifest/unknown.js';
import { childShape, shapeAt, type Shape } from './shape.js';

/** How many characters are shown before the place where two long texts part. */
const CONTEXT = 30;

export interface Difference {
  before: Field;
  after: Field;
}

/**
 * The leaves in which two values differ for the server: `1Gi` equals `1024Mi`, null equals absent, an empty list or map
 * equals none, and an unknown value differs from nothing. `root` is the shape of the object that `after` is in.
 */
export function differences(before: Field, after: Field, root: Shape | undefined): Difference[] {
  const found: Difference[] = [];
  compare(before, after, shapeAt(root, after.path), found);
  return found;
}

/** Completes a sentence that starts with the field's path: `changes from "cart" to "basket"`. */
export function describeDifference({ before, after }: Difference): string {
  // An item that holds an unknown value is still known to come or go, but cannot be shown.
  if (before.secret || holdsUnknown(before.value) || holdsUnknown(after.value)) {
    return !before.present ? 'is added' : !after.present ? 'is removed' : 'changes';
  }
  if (!before.present) return `is added as ${after.shown}`;
  if (!after.present) return `is removed (it was ${before.shown})`;
  return `changes from ${shownBeside(before, after)} to ${shownBeside(after, before)}`;
}

/** Long texts are cut short, so of two that start alike, such as an image with two digests, the start goes instead. */
function shownBeside(field: Field, other: Field): string {
  const text = field.string;
  let shared = 0;
  while (shared < text.length && text[shared] === other.string[shared]) shared++;
  const isCut = [field, other].some(({ shown }) => shown.endsWith('…'));
  return isCut && shared > 2 * CONTEXT ? new Field(`…${text.slice(shared - CONTEXT)}`).shown : field.shown;
}

function compare(before: Field, after: Field, shape: Shape | undefined, found: Difference[]): void {
  if (before.value === after.value || before.unknown || after.unknown) return;
  const holdsOnly = (test: (value: unknown) => boolean) =>
    [before, after].every((side) => !side.present || test(side.value));
  if (holdsOnly(Array.isArray)) {
    for (const [a, b] of pairItems(before, after, shape)) {
      if (a.present === b.present) compare(a, b, shape?.items, found);
      else found.push({ before: a, after: b });
    }
  } else if (holdsOnly(isObject)) {
    const count = found.length;
    for (const key of new Set([...after.entries, ...before.entries].map((member) => member.name))) {
      compare(before.get(key), after.get(key), childShape(shape, key), found);
    }
    // Unlike an empty map, an empty struct can mean something: `emptyDir: {}` is a volume.
    if (found.length === count && before.present !== after.present && shape?.properties) found.push({ before, after });
  } else if (shape?.format !== 'quantity' || !sameQuantity(before, after)) {
    found.push({ before, after });
  }
}

function sameQuantity(before: Field, after: Field): boolean {
  const amount = parseQuantity(before.value);
  return amount !== undefined && amount === parseQuantity(after.value);
}

/** Order counts for the server. Keys serve to name an added or removed item, rather than all that it displaces. */
function pairItems(before: Field, after: Field, shape: Shape | undefined): [Field, Field][] {
  const [olds, news] = [before.items, after.items];
  const keys = shape?.['x-kubernetes-list-map-keys'];
  if (!keys || olds.length === news.length) {
    return Array.from({ length: Math.max(olds.length, news.length) }, (_, i) => [before.get(i), after.get(i)]);
  }
  const keyOf = (item: Field) => JSON.stringify(keys.map((key) => item.get(key).value));
  const unpaired = new Set(olds);
  const byKey = new Map(olds.map((item) => [keyOf(item), item]));
  const pairs = news.map((item): [Field, Field] => {
    const old = byKey.get(keyOf(item));
    return [old && unpaired.delete(old) ? old : before.get(olds.length), item];
  });
  return [...pairs, ...[...unpaired].map((old, i): [Field, Field] => [old, after.get(news.length + i)])];
}
