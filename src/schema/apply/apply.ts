import { clone, type JsonObject } from '../../manifest/json.js';
import type { Delivery } from '../../sources/scope.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';

export interface Application {
  mode: NonNullable<Delivery['mode']>;
  schema: KindSchema;
  /** The head's manifest. It is not modified. */
  written: JsonObject;
  /** On an update: the base's manifest, and what applying it in the same mode stored. */
  previous?: { written: JsonObject; stored: JsonObject };
}

export interface Applied {
  /** What the server would validate and store: merged and defaulted. */
  stored: JsonObject;
  /** What this way of applying refuses, such as two list items with one key. */
  faults: SchemaFault[];
  /** Set where another mode is certain to give the same result, which spares the work. */
  sameInEveryMode?: boolean;
}

export function apply({ schema, written, previous }: Application): Applied {
  const stored = clone(written);
  schema.applyDefaults(stored, previous?.stored);
  return { stored, faults: [] };
}
