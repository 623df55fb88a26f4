import { clone, type JsonObject } from '../../manifest/json.js';
import type { Delivery } from '../../sources/scope.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { mergeClientSide, withoutNulls } from './client-side.js';
import { inspect } from './inspect.js';
import { mergeServerSide } from './server-side.js';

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

export function apply({ mode, schema, written, previous }: Application): Applied {
  const found = inspect(written, schema);
  const faults = [...found.faults[mode]];
  let stored: JsonObject;
  // The server converts between versions, and we cannot, so a change of version is taken as a replacement.
  if (!previous || mode === 'replace' || previous.written.apiVersion !== written.apiVersion) {
    stored = mode === 'client-side' && found.nullsMatter ? withoutNulls(written) : clone(written);
  } else {
    const sides = { last: previous.written, live: clone(previous.stored), next: written };
    stored = mode === 'client-side' ? mergeClientSide(sides, schema, faults) : mergeServerSide(sides, schema.shape);
  }
  schema.applyDefaults(stored, previous?.stored, mode);
  const refusedSomehow = found.faults['client-side'].length + found.faults['server-side'].length > 0;
  return { stored, faults, sameInEveryMode: !previous && !found.nullsMatter && !refusedSomehow };
}
