// Server-side apply by one field manager, which owns what it last sent. Defaults are nobody's, so they stay.
import { clone, getOwn, isObject, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { childShape, type Shape } from '../shape.js';
import { asList, asObject, type Sides } from './sides.js';

export function mergeServerSide(sides: Sides<JsonObject>, shape: Shape): JsonObject {
  return asObject(merge(sides, shape));
}

export function isKeyed(list: Shape | undefined): list is Shape {
  const type = list?.['x-kubernetes-list-type'];
  return type === 'map' || type === 'set';
}

/** What tells an item of a keyed list from the others. A key that is left out counts as its default. */
export function keyValues(item: Json, list: Shape): (Json | undefined)[] {
  const keys = list['x-kubernetes-list-map-keys'];
  if (!keys || !isObject(item)) return [item];
  return keys.map((key) => (getOwn(item, key) === undefined ? childShape(list.items, key)?.default : item[key]));
}

function merge({ last, live, next }: Sides, shape: Shape | undefined): Json | undefined {
  // Over a map or a keyed list, null does not delete: it claims nothing, just as an empty one does.
  if (isObject(live) && (next === null || isObject(next)) && shape?.['x-kubernetes-map-type'] !== 'atomic') {
    if (Object.keys(live).length > 0) return mergeMap({ last: asObject(last), live, next: next ?? {} }, shape);
  }
  if (Array.isArray(live) && live.length > 0 && (next === null || Array.isArray(next)) && isKeyed(shape)) {
    // An empty list, unlike a null, is owned by nobody, so it goes with its last item.
    return mergeList({ last: asList(last), live, next: next ?? [] }, shape) ?? (next ? undefined : null);
  }
  return clone(next);
}

function mergeMap({ last, live, next }: Sides<JsonObject>, shape: Shape | undefined): JsonObject | null {
  for (const key in last)
    if (getOwn(next, key) === undefined && ownsAnything(last[key], childShape(shape, key))) delete live[key];
  for (const key in next) {
    const sides = { last: getOwn(last, key), live: getOwn(live, key), next: next[key] };
    const merged = merge(sides, childShape(shape, key));
    if (merged === undefined) delete live[key];
    else setOwn(live, key, merged);
  }
  // A map that loses its last member goes too, even where the manifest says `{}`.
  return Object.keys(live).length > 0 ? live : null;
}

function ownsAnything(value: Json | undefined, shape: Shape | undefined): boolean {
  return !(Array.isArray(value) && value.length === 0 && isKeyed(shape));
}

/** The manifest's items come first, so that an index means the same in both. */
function mergeList({ last, live, next }: Sides<Json[]>, shape: Shape): Json[] | null {
  const keyOf = (item: Json) => JSON.stringify(keyValues(item, shape));
  const owned = new Map(last.map((item) => [keyOf(item), item]));
  const others = new Map(live.map((item) => [keyOf(item), item]));
  const merged = next.map((item) => {
    const key = keyOf(item);
    const old = others.get(key);
    others.delete(key);
    return merge({ last: owned.get(key), live: old, next: item }, shape.items) ?? null;
  });
  for (const [key, item] of others) if (!owned.has(key)) merged.push(item);
  return merged.length > 0 ? merged : null;
}
