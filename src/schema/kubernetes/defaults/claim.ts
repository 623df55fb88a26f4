import { Field } from '../../../manifest/field.js';
import { clone, isObject, type JsonObject } from '../../../manifest/json.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import type { DefaultsContext } from '../../defaults.js';

/** Drops from a PersistentVolumeClaim what the server ignores, and mirrors its two ways to name a data source. */
export function prepareClaim({ spec }: JsonObject, { live, release }: DefaultsContext): void {
  if (!isObject(spec)) return;
  const [current, old] = [new Field(spec), new Field(live).get('spec')];
  // Both of these need feature gates that are off by default.
  if (!release.atLeast('1.34')) delete spec.volumeAttributesClassName;
  if (!old.get('dataSourceRef').present) {
    if (!current.at('dataSourceRef.namespace').empty) delete spec.dataSourceRef;
    if (spec.dataSourceRef === undefined && !isClaimOrSnapshot(current.get('dataSource'))) delete spec.dataSource;
  }
  const { dataSource, dataSourceRef } = spec;
  if (dataSourceRef === undefined) {
    if (dataSource !== undefined) spec.dataSourceRef = clone(dataSource);
  } else if (dataSource === undefined && current.at('dataSourceRef.namespace').empty) {
    spec.dataSource = clone(dataSourceRef);
    if (isObject(spec.dataSource)) delete spec.dataSource.namespace;
  }
}

function isClaimOrSnapshot(source: Field): boolean {
  const type = `${source.get('apiGroup').string}/${source.get('kind').string}`;
  return (
    type === '/PersistentVolumeClaim' || type === 'snapshot.storage.k8s.io/VolumeSnapshot' || holdsUnknown(source.value)
  );
}
