import { isObject } from '../../../../manifest/json.js';
import { createRule } from '../../../rule.js';
import { example } from '../example.js';

const STORAGE_CLASS = 'storage.k8s.io/StorageClass';

/** The immutable maps that the server compares without taking `{}` for none. */
const MAPS: Record<string, string> = { ConfigMap: 'binaryData', Secret: 'data', [STORAGE_CLASS]: 'parameters' };

export const emptyImmutableMap = createRule({
  id: 'kubernetes/empty-immutable-map',
  kinds: Object.keys(MAPS),
  consequence:
    'The API server stored no map, and takes the empty one for a change to an immutable field, so the sync will fail.',
  remedy: 'Remove the field.',
  docs: {
    summary: 'An update does not write `{}` for an immutable map that the live object lacks.',
    why: "The server accepts `{}` on a new object and stores nothing. On an update it then finds that `{}` differs from nothing. This holds for a StorageClass's `parameters`, an immutable Secret's `data` and an immutable ConfigMap's `binaryData`.",
    example: {
      base: example('storage.k8s.io/v1 StorageClass', 'nfs', '\nprovisioner: nfs.csi.k8s.io'),
      head: example('storage.k8s.io/v1 StorageClass', 'nfs', '\nprovisioner: nfs.csi.k8s.io\nparameters: {}'),
    },
  },
  check({ id, object, old, written }, report) {
    if (!old || (id.groupKind !== STORAGE_CLASS && !old.get('immutable').isTrue)) return;
    const key = MAPS[id.groupKind] ?? '';
    const map = object.get(key);
    if (map.empty && old.get(key).empty && isObject(written.get(key).value)) report(map, 'is an empty map');
  },
});
