import type { Api } from './apis.js';

const WORKLOADS = ['DaemonSet', 'Deployment', 'ReplicaSet'];
const RBAC = ['ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'];
const FLOW_CONTROL = ['FlowSchema', 'PriorityLevelConfiguration'];

/** APIs that were gone before the oldest server that we survey: the version, its last release, and its kinds. */
const LONG_REMOVED: readonly [string, string, readonly string[]][] = [
  ['extensions/v1beta1', '1.15', [...WORKLOADS, 'NetworkPolicy', 'PodSecurityPolicy']],
  ['apps/v1beta1', '1.15', ['ControllerRevision', 'Deployment', 'StatefulSet']],
  ['apps/v1beta2', '1.15', [...WORKLOADS, 'ControllerRevision', 'StatefulSet']],
  ['settings.k8s.io/v1alpha1', '1.19', ['PodPreset']],
  ['batch/v2alpha1', '1.20', ['CronJob']],
  ['extensions/v1beta1', '1.21', ['Ingress']],
  ['admissionregistration.k8s.io/v1beta1', '1.21', ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration']],
  ['apiextensions.k8s.io/v1beta1', '1.21', ['CustomResourceDefinition']],
  ['apiregistration.k8s.io/v1beta1', '1.21', ['APIService']],
  ['certificates.k8s.io/v1beta1', '1.21', ['CertificateSigningRequest']],
  ['coordination.k8s.io/v1beta1', '1.21', ['Lease']],
  ['networking.k8s.io/v1beta1', '1.21', ['Ingress', 'IngressClass']],
  ['rbac.authorization.k8s.io/v1beta1', '1.21', RBAC],
  ['scheduling.k8s.io/v1beta1', '1.21', ['PriorityClass']],
  ['storage.k8s.io/v1beta1', '1.21', ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment']],
  ['autoscaling/v2beta1', '1.24', ['HorizontalPodAutoscaler']],
  ['batch/v1beta1', '1.24', ['CronJob']],
  ['discovery.k8s.io/v1beta1', '1.24', ['EndpointSlice']],
  ['events.k8s.io/v1beta1', '1.24', ['Event']],
  ['node.k8s.io/v1beta1', '1.24', ['RuntimeClass']],
  ['policy/v1beta1', '1.24', ['PodDisruptionBudget', 'PodSecurityPolicy']],
  ['autoscaling/v2beta2', '1.25', ['HorizontalPodAutoscaler']],
  ['flowcontrol.apiserver.k8s.io/v1beta1', '1.25', FLOW_CONTROL],
  ['storage.k8s.io/v1beta1', '1.26', ['CSIStorageCapacity']],
  ['flowcontrol.apiserver.k8s.io/v1beta2', '1.28', FLOW_CONTROL],
];

const SUCCESSORS: Record<string, string> = {
  PodSecurityPolicy: 'Pod Security admission, which is set by labels on the Namespace,',
};

export function longRemovedApis(): [string, Api][] {
  return LONG_REMOVED.flatMap(([apiVersion, until, kinds]) =>
    kinds.map((kind): [string, Api] => [`${apiVersion}/${kind}`, { exists: { until }, successor: SUCCESSORS[kind] }]),
  );
}
