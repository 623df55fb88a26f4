// What kubectl's patch holds where items of a list share their merge key, as a port does for TCP and UDP.
import type { Field } from '../../manifest/field.js';
import { getOwn, isObject, sameJson, type Json, type JsonObject } from '../../manifest/json.js';
import { asObject, type Sides } from './sides.js';

/** The server leaves these out of the live item, so kubectl sends them again in every patch. */
const NEVER_STORED: readonly unknown[] = ['', 0, null];

/** kubectl sorts both lists by key to pair them. Beyond this length, Go's sort shuffles the items that share one. */
const LONGEST_IN_ORDER = 12;

/** The items of a list that have one key. */
export interface KeyGroup extends Sides<JsonObject[]> {
  /** Those of `next`, in their places. */
  fields: readonly Field[];
}

/** The groups for which we cannot tell which new item kubectl pairs with which old one. */
export function pairedByChance(groups: readonly KeyGroup[], lastKeys: string[], nextKeys: string[]): KeyGroup[] {
  // Lists with the same keys are shuffled alike.
  if (Math.max(lastKeys.length, nextKeys.length) <= LONGEST_IN_ORDER || sameJson(lastKeys, nextKeys)) return [];
  return groups.filter(({ live, next }) => live.length > 0 && Math.max(live.length, next.length) > 1);
}

/** The first item that does not stand right after the previous one with its key. */
export function distantDuplicate({ fields }: KeyGroup): Field | undefined {
  return fields.find(({ key }, index) => Number(key) > Number(fields[0]?.key) + index);
}

/** kubectl pairs the items from the end. It sends what each pair loses, and then what each gains. */
export function patchesFor(group: KeyGroup): JsonObject[] {
  const removals = group.next.toReversed().map((item, index) => removalsFrom(group.last.at(-1 - index), item));
  return [...removals.filter(hasMembers), ...changesFor(group)];
}

function removalsFrom(before: Json | undefined, after: JsonObject): JsonObject {
  const removals = Object.entries(asObject(before)).flatMap(([key, value]): [string, Json][] => {
    const kept = getOwn(after, key);
    if (kept === undefined) return [[key, null]];
    const inner = isObject(kept) ? removalsFrom(value, kept) : {};
    return hasMembers(inner) ? [[key, inner]] : [];
  });
  return Object.fromEntries(removals);
}

function changesFor({ last, live, next }: KeyGroup): JsonObject[] {
  const changes = next.toReversed().map((item, index) => {
    const [before = {}, current] = [last.at(-1 - index), live.at(-1 - index)];
    if (!current) return item;
    // Any other member that is as it was last sent differs from the live one only by defaults.
    const isSent = ([key, value]: [string, Json | undefined]) =>
      NEVER_STORED.includes(value) || [before, current].every((side) => !sameJson(value, getOwn(side, key)));
    return Object.fromEntries(Object.entries(item).filter(isSent));
  });
  return changes.filter(hasMembers);
}

function hasMembers(object: JsonObject): boolean {
  return Object.keys(object).length > 0;
}

/**
 * The server wants a patch's items in the manifest's order, but kubectl sends those that share a key together.
 * Gives the item that is sent too early, if any.
 */
export function strayDuplicate(groups: readonly KeyGroup[]): Field | undefined {
  let reached: Field | undefined;
  for (const group of groups) {
    for (let count = changesFor(group).length; count > 0; count--) {
      const position = Number(reached?.key ?? -1);
      const following = group.fields.find(({ key }) => Number(key) > position);
      if (!following) return reached;
      reached = following;
    }
  }
  return undefined;
}
