// What kubectl's patch holds where items of a list share their merge key, as a port does for TCP and UDP.
import type { Field } from '../../manifest/field.js';
import { getOwn, isObject, sameJson, type Json, type JsonObject } from '../../manifest/json.js';
import type { Sides } from './sides.js';

/** The items of a list that have one key. */
export interface KeyGroup extends Sides<JsonObject[]> {
  /** Those of `next`, in their places. */
  fields: readonly Field[];
}

/** kubectl pairs the items from the end, and sends what differs in each pair. */
export function patchesFor({ last, live, next }: KeyGroup): JsonObject[] {
  const patches = next.toReversed().map((item, index) => {
    const [before = {}, current] = [last.at(-1 - index), live.at(-1 - index)];
    if (!current) return item;
    const removed = Object.keys(before).filter((key) => getOwn(item, key) === undefined);
    // A member that is as it was last sent differs from the live one only by defaults.
    const changed = Object.entries(item).filter(([key, value]) =>
      [before, current].every((side) => !sameJson(value, getOwn(side, key))),
    );
    return Object.fromEntries([...removed.map((key): [string, Json] => [key, null]), ...changed]);
  });
  return patches.filter((patch) => Object.keys(patch).length > 0);
}

/**
 * The server wants a patch's items in the manifest's order, but kubectl sends those that share a key together.
 * Gives the item that is sent too early, if any.
 */
export function strayDuplicate(groups: readonly KeyGroup[]): Field | undefined {
  // A patch that also removes something is put together in another way, with one item for each key.
  if (groups.some(({ last, next }) => last.some((item, index) => loses(item, next.at(index - last.length))))) {
    return undefined;
  }
  let reached: Field | undefined;
  for (const group of groups) {
    for (let count = patchesFor(group).length; count > 0; count--) {
      const position = Number(reached?.key ?? -1);
      const following = group.fields.find(({ key }) => Number(key) > position);
      if (!following) return reached;
      reached = following;
    }
  }
  return undefined;
}

function loses(before: Json | undefined, after: Json | undefined): boolean {
  if (!isObject(before)) return after === undefined;
  return !isObject(after) || Object.keys(before).some((key) => loses(before[key], getOwn(after, key)));
}
