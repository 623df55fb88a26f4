import { isObject, type Json, type JsonObject } from '../../manifest/json.js';

/** The three versions of a value that an apply looks at. A merge may modify and return `live`, but not the others. */
export interface Sides<T = Json | undefined> {
  /** What the last apply sent. What it has and `next` lacks is removed. */
  last: T;
  /** What the cluster holds, with its defaults. */
  live: T;
  /** What this apply sends. */
  next: T;
}

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Keeps the order of the items, and of the first item of each key. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
