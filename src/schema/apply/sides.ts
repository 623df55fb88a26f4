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
