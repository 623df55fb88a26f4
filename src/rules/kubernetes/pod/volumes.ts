import { dnsLabel, dnsSubdomain } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, uniqueBy } from '../common/expect.js';
import { checkClaimTemplateMetadata } from '../common/labels.js';
import { csiDriverName, relativePath } from '../common/names.js';
import { nonNegativeQuantity } from '../common/quantities.js';
import { checkClaimSpec } from '../resources/storage/claim-spec.js';
import { PULL_POLICIES } from './containers.js';
import { FILE_SOURCES, filePath } from './file-sources.js';
import { examplePod, unlessLiveFails, type Pod, type PodCheck } from './pod.js';
import { checkIscsiInterfaceName, needing, STORAGE_SOURCES, type SourceCheck } from './storage-sources.js';

const SOURCES: Record<string, SourceCheck> = {
  ...STORAGE_SOURCES,
  ...FILE_SOURCES,
  emptyDir: (source, report) => nonNegativeQuantity(source.get('sizeLimit'), report),
  persistentVolumeClaim: needing('claimName'),
  gitRepo(source, report) {
    required(source.get('repository'), report);
    hasFormat(source.get('directory'), report, relativePath);
  },
  csi(source, report) {
    const secret = source.get('nodePublishSecretRef');
    requiredFormat(source.get('driver'), report, csiDriverName);
    if (secret.present) requiredFormat(secret.get('name'), report, dnsSubdomain);
  },
  ephemeral(source, report) {
    const template = source.get('volumeClaimTemplate');
    if (!template.present) return report(template, 'is required');
    checkClaimTemplateMetadata(template.get('metadata'), report);
    checkClaimSpec(template.get('spec'), report);
  },
  image: (source, report) => oneOf(source.get('pullPolicy'), report, PULL_POLICIES),
};

/** Of two sources, the server refuses the one that it reads later. */
// prettier-ignore
const SOURCE_ORDER = [
  'emptyDir', 'hostPath', 'gitRepo', 'gcePersistentDisk', 'awsElasticBlockStore', 'secret', 'nfs', 'iscsi', 'glusterfs',
  'flocker', 'persistentVolumeClaim', 'rbd', 'cinder', 'cephfs', 'quobyte', 'downwardAPI', 'fc', 'flexVolume',
  'configMap', 'azureFile', 'vsphereVolume', 'photonPersistentDisk', 'portworxVolume', 'azureDisk', 'storageos',
  'projected', 'scaleIO', 'csi', 'ephemeral', 'image',
];

export const volumes: PodCheck = {
  id: 'kubernetes/volume',
  remedy: 'Correct the volume.',
  docs: {
    summary: 'A volume has a unique name and exactly one valid source.',
    why: `A volume's name is a DNS label, so it has no dots. Paths of files in it are relative. A file mode is at most
511, which is \`0777\`: without its leading zero, \`644\` is a decimal number and too large.`,
    example: examplePod({
      spec: 'volumes:\n  - name: settings\n    configMap:\n      name: cart\n      defaultMode: 644',
    }),
  },
  check(pod, report) {
    const own = ownVolumes(pod);
    for (const claim of pod.claimTemplates ?? []) requiredFormat(claim.at('metadata.name'), report, dnsLabel);
    if (own.length === 0) return;
    uniqueBy(own, 'name', report);
    for (const volume of own) {
      requiredFormat(volume.get('name'), report, dnsLabel);
      checkSource(volume, report);
      checkIscsiInterfaceName(volume.get('name'), volume.get('iscsi'), report);
    }
    if (pod.release.atLeast('1.30')) unlessLiveFails(pod, report, checkTokenPaths);
    if (pod.bare) checkGeneratedClaims(pod, report);
  },
};

/** A StatefulSet's claim template replaces the volume of the same name. */
function ownVolumes({ spec, claimTemplates = [] }: Pod): readonly Field[] {
  const replaces = (volume: Field) => (claim: Field) => claim.at('metadata.name').value === volume.get('name').value;
  return spec.get('volumes').items.filter((volume) => !claimTemplates.some(replaces(volume)));
}

function checkSource(volume: Field, report: Report): void {
  const [source, second] = volume.entries
    .filter((member) => member.present && SOURCE_ORDER.includes(member.name))
    .sort((a, b) => SOURCE_ORDER.indexOf(a.name) - SOURCE_ORDER.indexOf(b.name));
  if (!source) return;
  if (second) report(second, `must not be set together with ${source.name}: a volume has one source`);
  else SOURCES[source.name]?.(source, report);
}

function checkTokenPaths(pod: Pod, report: Report): void {
  for (const volume of ownVolumes(pod)) {
    for (const source of volume.get('projected').get('sources').items) {
      hasFormat(source.at('serviceAccountToken.path'), report, filePath);
    }
  }
}

/** An ephemeral volume gets a claim named after the pod and the volume. */
function checkGeneratedClaims({ metadata, spec }: Pod, report: Report): void {
  const podName = metadata.get('name');
  if (podName.empty || podName.unknown) return;
  const all = spec.get('volumes').items;
  for (const volume of all.filter((item) => item.get('ephemeral').present)) {
    const name = volume.get('name');
    const claimName = `${podName.string}-${name.string}`;
    if (claimName.length > 253) report(name, "and the pod's name are too long together to name the volume's claim");
    for (const used of all.map((other) => other.at('persistentVolumeClaim.claimName'))) {
      if (used.value === claimName) report(used, `is ${used.shown}, which is the claim of an ephemeral volume`);
    }
  }
}
