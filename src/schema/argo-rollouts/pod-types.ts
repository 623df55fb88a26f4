// How the CRDs render the types of Kubernetes: as its OpenAPI does, but for what is listed here.
import type { Release } from '../../formats/release.js';

/** The fields that must be written, even if only as `""` or 0. */
const REQUIRED: Readonly<Record<string, readonly string[]>> = {
  'batch.v1.JobSpec': ['template'],
  'batch.v1.PodFailurePolicy': ['rules'],
  'batch.v1.PodFailurePolicyOnExitCodesRequirement': ['operator', 'values'],
  'batch.v1.PodFailurePolicyOnPodConditionsPattern': ['status', 'type'],
  'batch.v1.PodFailurePolicyRule': ['action'],
  'batch.v1.SuccessPolicy': ['rules'],
  'core.v1.AppArmorProfile': ['type'],
  'core.v1.ConfigMapKeySelector': ['key'],
  'core.v1.Container': ['name'],
  'core.v1.ContainerPort': ['containerPort'],
  'core.v1.ContainerResizePolicy': ['resourceName', 'restartPolicy'],
  'core.v1.ContainerRestartRule': ['action'],
  'core.v1.ContainerRestartRuleOnExitCodes': ['operator'],
  'core.v1.EnvVar': ['name'],
  'core.v1.EphemeralContainer': ['name'],
  'core.v1.FileKeySelector': ['key', 'path', 'volumeName'],
  'core.v1.GRPCAction': ['port'],
  'core.v1.HTTPGetAction': ['port'],
  'core.v1.HTTPHeader': ['name', 'value'],
  'core.v1.HostAlias': ['ip'],
  'core.v1.NodeSelector': ['nodeSelectorTerms'],
  'core.v1.NodeSelectorRequirement': ['key', 'operator'],
  'core.v1.ObjectFieldSelector': ['fieldPath'],
  'core.v1.PodAffinityTerm': ['topologyKey'],
  'core.v1.PodOS': ['name'],
  'core.v1.PodReadinessGate': ['conditionType'],
  'core.v1.PodResourceClaim': ['name'],
  'core.v1.PodSchedulingGate': ['name'],
  'core.v1.PodSpec': ['containers'],
  'core.v1.PreferredSchedulingTerm': ['preference', 'weight'],
  'core.v1.ResourceClaim': ['name'],
  'core.v1.ResourceFieldSelector': ['resource'],
  'core.v1.SeccompProfile': ['type'],
  'core.v1.SecretKeySelector': ['key'],
  'core.v1.SleepAction': ['seconds'],
  'core.v1.Sysctl': ['name', 'value'],
  'core.v1.TCPSocketAction': ['port'],
  'core.v1.TopologySpreadConstraint': ['maxSkew', 'topologyKey', 'whenUnsatisfiable'],
  'core.v1.VolumeDevice': ['devicePath', 'name'],
  'core.v1.VolumeMount': ['mountPath', 'name'],
  'core.v1.WeightedPodAffinityTerm': ['podAffinityTerm', 'weight'],
  'meta.v1.LabelSelectorRequirement': ['key', 'operator'],
};

export function requiredIn(type: string, release: Release): string[] {
  return type === 'core.v1.HostAlias' && !release.atLeast('1.9') ? [] : [...(REQUIRED[type] ?? [])];
}

/** Left unchecked, so that `cpu: 0.5` passes and the CRD stays small. */
export function isFreeForm(holder: string, field: string, within: string): boolean {
  if (holder === 'core.v1.PodSpec') return field === 'volumes';
  return holder === 'core.v1.ResourceRequirements' && within !== 'core.v1.PodSpec' && field !== 'claims';
}

const UNIQUE_SINCE = new Map([
  ['ports', '1.0'],
  ['topologySpreadConstraints', '1.0'],
  ['claims', '1.7'],
  ['resourceClaims', '1.7'],
  ['schedulingGates', '1.7'],
]);

/** Whether the API server refuses two items with one key in a list of this name. */
export function hasUniqueKeys(field: string, release: Release): boolean {
  return release.atLeast(UNIQUE_SINCE.get(field) ?? '1.9');
}
