// Fields of workloads that the API knows, but drops without a word while their feature gate is off.
import type { Release } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import { isObject, type JsonObject } from '../../../manifest/json.js';
import { containersOf, POD_TEMPLATE_PATHS, podAffinityTerms } from '../../../manifest/pod-template.js';

interface Gate {
  name: string;
  /** The first release that has it on by default. Unset where no known release does. */
  onSince?: string;
  /** The first release in which the gate drops these fields, where earlier ones refuse them. */
  dropsSince?: string;
  /** `root` is the whole object. */
  fields(pod: { spec: Field; containers: readonly Field[]; root: Field }): Field[];
}

export interface GatedField {
  gate: string;
  field: Field;
}

const inEach = (parents: readonly Field[], path: string) => parents.map((parent) => parent.at(path));
const itemsIn = (parents: readonly Field[], path: string) => inEach(parents, path).flatMap((list) => list.items);
const projections = (spec: Field) => itemsIn(spec.get('volumes').items, 'projected.sources');
const ofJob = (root: Field, key: string) => (root.get('kind').value === 'Job' ? [root.get('spec').get(key)] : []);

const GATES: readonly Gate[] = [
  {
    name: 'PodLifecycleSleepAction',
    onSince: '1.30',
    fields: ({ containers }) => [
      ...inEach(containers, 'lifecycle.postStart.sleep'),
      ...inEach(containers, 'lifecycle.preStop.sleep'),
    ],
  },
  {
    name: 'MatchLabelKeysInPodAffinity',
    onSince: '1.31',
    fields: ({ spec }) =>
      podAffinityTerms(spec).flatMap((term) => [term.get('matchLabelKeys'), term.get('mismatchLabelKeys')]),
  },
  { name: 'JobSuccessPolicy', onSince: '1.31', fields: ({ root }) => ofJob(root, 'successPolicy') },
  { name: 'JobManagedBy', onSince: '1.32', fields: ({ root }) => ofJob(root, 'managedBy') },
  { name: 'UserNamespacesSupport', onSince: '1.33', fields: ({ spec }) => [spec.get('hostUsers')] },
  {
    name: 'SupplementalGroupsPolicy',
    onSince: '1.33',
    fields: ({ spec }) => [spec.at('securityContext.supplementalGroupsPolicy')],
  },
  {
    name: 'SELinuxChangePolicy',
    onSince: '1.33',
    fields: ({ spec }) => [spec.at('securityContext.seLinuxChangePolicy')],
  },
  {
    name: 'ProcMountType',
    onSince: '1.33',
    fields: ({ containers }) =>
      inEach(containers, 'securityContext.procMount').filter((mount) => mount.value !== 'Default'),
  },
  {
    name: 'InPlacePodVerticalScaling',
    onSince: '1.33',
    fields: ({ containers }) => inEach(containers, 'resizePolicy'),
  },
  {
    name: 'RecursiveReadOnlyMounts',
    onSince: '1.31',
    fields: ({ containers }) => inEach(itemsIn(containers, 'volumeMounts'), 'recursiveReadOnly'),
  },
  { name: 'PodLevelResources', onSince: '1.34', fields: ({ spec }) => [spec.get('resources')] },
  {
    name: 'DynamicResourceAllocation',
    onSince: '1.34',
    fields: ({ spec, containers }) => [spec.get('resourceClaims'), ...inEach(containers, 'resources.claims')],
  },
  { name: 'ClusterTrustBundleProjection', fields: ({ spec }) => inEach(projections(spec), 'clusterTrustBundle') },
  { name: 'PodCertificateRequest', fields: ({ spec }) => inEach(projections(spec), 'podCertificate') },
  { name: 'ImageVolume', fields: ({ spec }) => inEach(spec.get('volumes').items, 'image') },
  { name: 'HostnameOverride', fields: ({ spec }) => [spec.get('hostnameOverride')] },
  { name: 'EnvFiles', fields: ({ containers }) => inEach(itemsIn(containers, 'env'), 'valueFrom.fileKeyRef') },
  { name: 'ContainerStopSignals', fields: ({ containers }) => inEach(containers, 'lifecycle.stopSignal') },
  {
    name: 'ContainerRestartRules',
    dropsSince: '1.34',
    fields: ({ containers }) => [
      ...inEach(containers, 'restartPolicyRules'),
      ...containers.filter((container) => !mayBeSidecar(container)).map((container) => container.get('restartPolicy')),
    ],
  },
  { name: 'MaxUnavailableStatefulSet', fields: ({ root }) => statefulMaxUnavailable(root) },
];

function mayBeSidecar(container: Field): boolean {
  const policy = container.get('restartPolicy');
  return container.parent?.key === 'initContainers' && (policy.value === 'Always' || policy.unknown);
}

function statefulMaxUnavailable(root: Field): Field[] {
  return root.get('kind').value === 'StatefulSet' ? [root.at('spec.updateStrategy.rollingUpdate.maxUnavailable')] : [];
}

/** The fields of a built-in workload that this release drops unless its gates are changed. */
export function gatedFields(root: Field, groupKind: string, release: Release): GatedField[] {
  const spec = root.at(POD_TEMPLATE_PATHS.get(groupKind) ?? []).get('spec');
  const pod = { spec, containers: containersOf(spec), root };
  const found: GatedField[] = [];
  for (const gate of GATES) {
    if (gate.onSince !== undefined && release.atLeast(gate.onSince)) continue;
    if (!release.within({ from: gate.dropsSince })) continue;
    for (const field of gate.fields(pod)) if (field.present) found.push({ gate: gate.name, field });
  }
  return found;
}

export function dropGatedFields(root: Field, groupKind: string, release: Release): void {
  for (const { gate, field } of gatedFields(root, groupKind, release)) {
    if (gate === 'ImageVolume') dropVolume(field.parent);
    else if (gate === 'ProcMountType') (field.parent?.value as JsonObject).procMount = 'Default';
    else dropField(field);
  }
}

/** A hook, and then the lifecycle, goes with the last thing in it. */
function dropField({ parent, name }: Field): void {
  if (!isObject(parent?.value)) return;
  delete parent.value[name];
  if (parent.empty && ['postStart', 'preStop', 'lifecycle'].includes(parent.name)) dropField(parent);
}

/** Its mounts go with it. */
function dropVolume(volume: Field | undefined): void {
  const spec = volume?.parent?.parent;
  if (!volume || !spec) return;
  keepItems(spec, 'volumes', (item) => item.value !== volume.value);
  for (const container of containersOf(spec)) {
    keepItems(container, 'volumeMounts', (mount) => mount.get('name').value !== volume.get('name').value);
  }
}

function keepItems(parent: Field, key: string, keep: (item: Field) => boolean): void {
  const list = parent.get(key);
  if (!isObject(parent.value) || !Array.isArray(list.value)) return;
  parent.value[key] = list.value.filter((_, index) => keep(list.get(index)));
}
