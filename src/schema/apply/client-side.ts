// kubectl's own apply: a three-way strategic merge for Go types, and a JSON merge patch for custom resources.
import { groupBy } from '../../collections.js';
import { Field } from '../../manifest/field.js';
import { getOwn, isObject, sameJson, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { childShape, type Shape } from '../shape.js';
import { lostItem, noMergeKey, outOfOrder } from './faults.js';
import { asList, asObject, type Sides } from './sides.js';

interface Place {
  /** In the manifest. */
  field: Field;
  /** Undefined in a custom resource, where every list is replaced whole. */
  shape: Shape | undefined;
  faults: SchemaFault[];
}

export function mergeClientSide(sides: Sides<JsonObject>, schema: KindSchema, faults: SchemaFault[]): JsonObject {
  return mergeMap(sides, { field: new Field(sides.next), shape: schema.custom ? undefined : schema.shape, faults });
}

/** A copy in which, as for kubectl, a null member of a map is no member. */
export function withoutNulls<T extends Json | undefined>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutNulls) as T;
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const key in value) if (value[key] !== null) setOwn(copy, key, withoutNulls(value[key]));
  return copy as T;
}

function below(place: Place, key: string | number): Place {
  return { ...place, field: place.field.get(key), shape: childShape(place.shape, key) };
}

function hasStrategy({ shape }: Place, strategy: 'merge' | 'replace' | 'retainKeys'): boolean {
  return shape?.['x-kubernetes-patch-strategy']?.includes(strategy) ?? false;
}

function merge({ last, live, next }: Sides, place: Place): Json | undefined {
  if (isObject(live) && isObject(next) && !hasStrategy(place, 'replace')) {
    return mergeMap({ last: asObject(last), live, next }, place, hasStrategy(place, 'retainKeys'));
  }
  if (Array.isArray(live) && live.length > 0 && Array.isArray(next) && hasStrategy(place, 'merge')) {
    const mergeKey = place.shape?.['x-kubernetes-patch-merge-key'];
    const lists = { last: asList(last), live, next };
    if (!mergeKey) return [...new Set([...next, ...live.filter((item) => !lists.last.includes(item))])];
    if (areMaps(lists)) return mergeList(lists, mergeKey, place);
  }
  return withoutNulls(next);
}

/** With `retainKeys`, as in a Deployment's strategy, a member that the manifest does not give goes even if it is a default. */
function mergeMap({ last, live, next }: Sides<JsonObject>, place: Place, retainKeys = false): JsonObject {
  const retains = retainKeys && Object.values(next).some((value) => value !== null);
  for (const key in retains ? live : last) if (getOwn(next, key) === undefined) delete live[key];
  for (const key in next) {
    const sides = { last: getOwn(last, key), live: getOwn(live, key), next: next[key] };
    if (sides.next === null) delete live[key];
    else setOwn(live, key, merge(sides, below(place, key)));
  }
  return live;
}

function areMaps(lists: Sides<Json[]>): lists is Sides<JsonObject[]> {
  return [lists.last, lists.live, lists.next].every((list) => list.every(isObject));
}

function mergeList({ last, live, next }: Sides<JsonObject[]>, mergeKey: string, place: Place): JsonObject[] {
  const keyless = next.findIndex((item) => item[mergeKey] === undefined);
  if (keyless >= 0) {
    place.faults.push(noMergeKey(place.field.get(keyless), mergeKey));
    return withoutNulls(next);
  }
  const zero = childShape(place.shape?.items, mergeKey)?.default;
  const keyOf = (item: JsonObject) => JSON.stringify(item[mergeKey] === undefined ? zero : item[mergeKey]);
  const [lasts, lives] = [groupBy(last, keyOf), groupBy(live, keyOf)];
  const retainKeys = hasStrategy(place, 'retainKeys');
  const merged: JsonObject[] = [];
  const patched: string[] = [];

  for (const [key, fields] of groupBy(place.field.items, (item) => keyOf(asObject(item.value)))) {
    const group = {
      last: lasts.get(key) ?? [],
      live: lives.get(key) ?? [],
      next: fields.map(({ value }) => asObject(value)),
    };
    const itemPlace = below(place, fields[0]?.key ?? 0);
    const [lastItem = {}, liveItem, nextItem = {}] = [group.last[0], group.live[0], group.next[0]];
    if (group.last.length > group.next.length) {
      // The patch can only say "delete this key", which takes every item that has it.
      place.faults.push(lostItem(itemPlace.field.get(mergeKey)));
    } else if (group.live.length > 1 || group.next.length > 1) {
      const patches = patchesFor(group);
      patched.push(...patches.map(() => key));
      // Each patch lands on the first item with its key, whichever it was meant for.
      const [first = {}, ...rest] = group.live;
      merged.push(
        patches.reduce((target, patch) => mergeMap({ last: {}, live: target, next: patch }, itemPlace), first),
        ...rest,
      );
    } else {
      if (!liveItem || !sameJson(lastItem, nextItem)) patched.push(key);
      merged.push(
        liveItem
          ? mergeMap({ last: lastItem, live: liveItem, next: nextItem }, itemPlace, retainKeys)
          : withoutNulls(nextItem),
      );
    }
    lives.delete(key);
  }

  const removesNothing = last.every((item) =>
    next.some((kept) => keyOf(kept) === keyOf(item) && Object.keys(item).every((key) => key in kept)),
  );
  const stray = firstOutOfOrder(patched, next.map(keyOf));
  if (stray !== undefined && removesNothing)
    place.faults.push(outOfOrder(place.field.get(next.map(keyOf).lastIndexOf(stray)).get(mergeKey)));
  return [...merged, ...[...lives].flatMap(([key, items]) => (lasts.has(key) ? [] : items))];
}

/** kubectl pairs the items that share a key from the end, and sends what differs in each pair. */
function patchesFor({ last, live, next }: Sides<JsonObject[]>): JsonObject[] {
  const patches = next.toReversed().map((item, index) => {
    const [before = {}, current = {}] = [last.at(-1 - index), live.at(-1 - index)];
    const removed = Object.keys(before).filter((key) => getOwn(item, key) === undefined);
    const changed = Object.entries(item).filter(([key, value]) => !sameJson(value, getOwn(current, key)));
    return Object.fromEntries([...removed.map((key): [string, Json] => [key, null]), ...changed]);
  });
  return patches.filter((patch) => Object.keys(patch).length > 0);
}

/** The server wants a patch's items in the manifest's order, but kubectl sends those that share a key together. */
function firstOutOfOrder(patched: string[], order: string[]): string | undefined {
  let position = 0;
  for (const key of patched) {
    position = order.indexOf(key, position) + 1;
    if (position === 0) return patched.find((repeated, index) => repeated === patched[index + 1]);
  }
  return undefined;
}
