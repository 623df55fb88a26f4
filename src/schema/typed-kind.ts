import type { Releases } from '../formats/release.js';
import { Field } from '../manifest/field.js';
import { identify } from '../manifest/manifest.js';
import { shapeOf, validatorOf } from './compiled.js';
import type { Defaults } from './defaults.js';
import { faultsOf } from './faults.js';
import type { KindSchema, SchemaFault } from './kind-schema.js';
import { normalise } from './normalise.js';

export interface TypedKind extends Pick<KindSchema, 'namespaced' | 'custom'> {
  /** Its name in a `data/types.json`, such as `apps.v1.Deployment`. */
  type: string;
  releases: Releases;
  defaults: readonly Defaults[];
}

/** The schema of a kind that is decoded into Go types. */
export function typedKind({ type, namespaced, custom, releases, defaults }: TypedKind): KindSchema {
  const shape = shapeOf(type);
  const byKind = new Map(defaults.flatMap((table) => Object.entries(table.byKind ?? {})));
  return {
    shape,
    namespaced,
    custom,
    checkWritten: (written) => checkType(type, new Field(written), releases),
    applyDefaults(root, live) {
      const context = { root, live, release: releases.kubernetes };
      if ('status' in root) delete root.status;
      normalise(root, shape, defaults, context);
      byKind.get(identify(root).groupKind)?.(root, context);
    },
    checkStored: () => [],
  };
}

/** What stops a value from being decoded into a Go type. */
export function checkType(type: string, field: Field, releases: Releases): SchemaFault[] {
  const validate = validatorOf(type);
  if (!field.present || validate.call(releases, field.value)) return [];
  return faultsOf(validate.errors ?? [], field, shapeOf(type), releases);
}
