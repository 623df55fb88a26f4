// kubectl's own apply: a three-way strategic merge for Go types, and a JSON merge patch for custom resources.
import { groupBy } from '../../collections.js';
import { Field } from '../../manifest/field.js';
import { clone, getOwn, isObject, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { childShape, type Shape } from '../shape.js';
import { lostItem, maybeOutOfOrder, noMergeKey, outOfOrder } from './faults.js';
import { distantDuplicate, pairedByChance, patchesFor, strayDuplicate, type KeyGroup } from './shared-keys.js';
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
  for (const [key, member] of Object.entries<Json | undefined>(value))
    if (member !== null) setOwn(copy, key, withoutNulls(member));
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
  // The server takes the items of a list that it already has as they are, nulls and all.
  return place.shape && asList(live).length > 0 ? clone(next) : withoutNulls(next);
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
  const groups = [...groupBy(place.field.items, (item) => keyOf(asObject(item.value)))].map(([key, fields]) => ({
    fields,
    last: lasts.get(key) ?? [],
    live: lives.get(key) ?? [],
    next: fields.map(({ value }) => asObject(value)),
  }));

  const byChance = new Set(pairedByChance(groups, last.map(keyOf), next.map(keyOf)));
  const stray =
    groups.length < next.length ? strayDuplicate(groups.filter((group) => !byChance.has(group))) : undefined;
  const doubtful = [...byChance].map(distantDuplicate).find(Boolean);
  if (stray) place.faults.push(outOfOrder(stray.get(mergeKey)));
  else if (doubtful) place.faults.push(maybeOutOfOrder(doubtful.get(mergeKey)));

  const named = new Set(next.map(keyOf));
  const unowned = live.filter((item) => !named.has(keyOf(item)) && !lasts.has(keyOf(item)));
  return [...groups.flatMap((group) => mergeGroup(group, mergeKey, place, byChance.has(group))), ...unowned];
}

function mergeGroup(group: KeyGroup, mergeKey: string, list: Place, byChance: boolean): JsonObject[] {
  const place = below(list, group.fields[0]?.key ?? 0);
  const [[last = {}], [live, ...otherLive], [next = {}]] = [group.last, group.live, group.next];
  if (group.last.length > group.next.length) {
    // The patch can only say "delete this key", which takes every item that has it.
    place.faults.push(lostItem(place.field.get(mergeKey)));
    return [];
  }
  if (byChance) return clone(group.next);
  if (otherLive.length === 0 && group.next.length === 1) {
    return [live ? mergeMap({ last, live, next }, place, hasStrategy(list, 'retainKeys')) : clone(next)];
  }
  // Each patch lands on the first item with its key, whichever it was meant for.
  const patch = (target: JsonObject, changes: JsonObject) => mergeMap({ last: {}, live: target, next: changes }, place);
  return [patchesFor(group).reduce(patch, live ?? {}), ...otherLive];
}
