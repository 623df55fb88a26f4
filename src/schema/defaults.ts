import type { Release } from '../formats/release.js';
import type { JsonObject } from '../manifest/json.js';

export interface DefaultsContext {
  /** The whole object. */
  root: JsonObject;
  /** The stored object, on an update. */
  live: JsonObject | undefined;
  /** The release of Kubernetes. */
  release: Release;
}

/** Fills in one value in place. It is already normalised, but a field of it may be unknown or of the wrong type. */
export type Defaulter = (value: JsonObject, context: DefaultsContext) => void;

export interface Defaults {
  /**
   * By type, such as `core.v1.Container`, wherever it occurs; a parent comes before its children. A struct that a
   * defaulter creates is not visited.
   */
  byType: Readonly<Record<string, Defaulter>>;
  /** By kind, such as `batch/Job` or `Service`, last of all: what the server generates, drops or keeps from `live`. */
  byKind?: Readonly<Record<string, Defaulter>>;
}
