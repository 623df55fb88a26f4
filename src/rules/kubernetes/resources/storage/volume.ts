import { posix } from 'node:path';
import { dnsLabel, dnsSubdomain } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { atMostOne, hasFormat, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, requiredFormat } from '../../common/expect.js';
import { csiDriverName, pathWithoutBacksteps } from '../../common/names.js';
import { checkNodeSelector } from '../../common/node-selector.js';
import { positiveQuantity } from '../../common/quantities.js';
import { checkIscsiInterfaceName, STORAGE_SOURCES, type SourceCheck } from '../../pod/storage-sources.js';
import { example } from '../example.js';
import { checkAccessModes, VOLUME_MODES } from './claim-spec.js';

const CSI_SECRETS = [
  'controllerPublishSecretRef',
  'controllerExpandSecretRef',
  'nodePublishSecretRef',
  'nodeExpandSecretRef',
];

const READ_BEFORE_FLEX =
  /^(?:hostPath|gcePersistentDisk|awsElasticBlockStore|glusterfs|flocker|nfs|rbd|quobyte|cephfs|iscsi|cinder|fc)$/;

const secretHasNamespace: SourceCheck = (source, report) => {
  if (source.get('secretRef').present) required(source.at('secretRef.namespace'), report);
};

/** What a PersistentVolume asks of a source beyond what a pod does, and the sources that only it has. */
const OWN_CHECKS: Record<string, SourceCheck> = {
  csi(source, report) {
    requiredFormat(source.get('driver'), report, csiDriverName);
    required(source.get('volumeHandle'), report);
    for (const secret of CSI_SECRETS.map((key) => source.get(key)).filter((secret) => secret.present)) {
      requiredFormat(secret.get('name'), report, dnsSubdomain);
      requiredFormat(secret.get('namespace'), report, dnsLabel);
    }
  },
  local(source, report) {
    const affinity = source.root.at('spec.nodeAffinity');
    requiredFormat(source.get('path'), report, pathWithoutBacksteps);
    if (!affinity.present) report(affinity, 'is required for a local volume');
  },
  iscsi(source, report) {
    if (source.get('secretRef').present) required(source.at('secretRef.name'), report);
    checkIscsiInterfaceName(source.root.at('metadata.name'), source, report);
  },
  glusterfs: (source, report) => optionalFormat(source.get('endpointsNamespace'), report, dnsLabel),
  azureFile(source, report) {
    if (source.get('secretNamespace').present) required(source.get('secretNamespace'), report);
  },
  cinder: secretHasNamespace,
  storageos: secretHasNamespace,
};

const SHARED_CHECKS: Record<string, SourceCheck> = STORAGE_SOURCES;

export const VOLUME_SOURCES = [...Object.keys(SHARED_CHECKS), 'csi', 'local'];

export const persistentVolume = createRule({
  id: 'kubernetes/persistent-volume',
  kinds: ['PersistentVolume'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A PersistentVolume has a size, access modes and exactly one complete source.',
    why: 'Its capacity holds `storage` and nothing else. A local volume needs a node affinity, and a VolumeAttributesClass needs a CSI source.',
    example: {
      head: example(
        'v1 PersistentVolume',
        'scratch',
        '\nspec:\n  capacity: { storage: 10Gi }\n  accessModes: [ReadWriteOnce]\n  local: { path: /mnt/scratch }',
      ),
    },
  },
  check({ object, releases }, report) {
    const spec = object.get('spec');
    const [affinity, attributes] = [spec.get('nodeAffinity'), spec.get('volumeAttributesClassName')];
    checkAccessModes(spec.get('accessModes'), report);
    checkCapacity(spec.get('capacity'), report);
    checkReclaimPolicy(spec, report);
    checkSource(spec, report);
    oneOf(spec.get('volumeMode'), report, VOLUME_MODES);
    hasFormat(spec.get('storageClassName'), report, dnsSubdomain);
    if (affinity.present && !affinity.get('required').present) report(affinity.get('required'), 'is required');
    checkNodeSelector(affinity.get('required'), report, { allowInvalidValues: !releases.kubernetes.atLeast('1.33') });
    optionalFormat(attributes, report, dnsSubdomain);
    if (attributes.present && !spec.get('csi').present) report(attributes, 'may be set only on a csi volume');
  },
});

function checkCapacity(capacity: Field, report: Report): void {
  if (required(capacity.get('storage'), report)) positiveQuantity(capacity.get('storage'), report);
  for (const member of capacity.entries) {
    if (member.key !== 'storage') report(member, 'is not allowed: the capacity holds only storage');
  }
}

function checkReclaimPolicy(spec: Field, report: Report): void {
  const policy = spec.get('persistentVolumeReclaimPolicy');
  oneOf(policy, report, ['Retain', 'Delete', 'Recycle']);
  if (policy.value === 'Recycle' && posix.normalize(spec.at('hostPath.path').string) === '/') {
    report(policy, "is Recycle, which would erase the node's root directory");
  }
}

function checkSource(spec: Field, report: Report): void {
  const keys = VOLUME_SOURCES.filter((key) => spec.get(key).present);
  if (keys.length === 0) report(spec, 'needs a source, such as csi, nfs or local');
  // The server overlooks a flexVolume beside a source that it reads earlier.
  const overlooked = keys.length === 2 && keys.some((key) => READ_BEFORE_FLEX.test(key));
  atMostOne(spec, report, overlooked ? keys.filter((key) => key !== 'flexVolume') : keys);
  for (const key of keys) {
    SHARED_CHECKS[key]?.(spec.get(key), report);
    OWN_CHECKS[key]?.(spec.get(key), report);
  }
}
