// The keys of Knative's config maps that decide what its webhook fills in or refuses.
import { KPA } from './kinds.js';

export const CONFIG_MAPS = ['config-features', 'config-defaults', 'config-autoscaler'] as const;

export interface Setting {
  map: (typeof CONFIG_MAPS)[number];
  key: string;
  /** The first release that reads it. Earlier ones behave as `fallback` says. */
  since: string;
  fallback: string;
  /** The value that replaces `fallback` from some release on. */
  later?: { since: string; fallback: string };
}

export interface Flag extends Setting {
  /** The values that switch it on. */
  on: readonly string[];
  /** The last release in which `Allowed` did too. */
  allowedUntil?: string;
}

function flag(key: string, since: string, enabledSince?: string): Flag {
  const later = enabledSince === undefined ? undefined : { since: enabledSince, fallback: 'Enabled' };
  return { map: 'config-features', key, since, fallback: 'Disabled', later, on: ['Enabled'] };
}

const podFlag = (name: string, since: string, enabledSince?: string) =>
  flag(`kubernetes.podspec-${name}`, since, enabledSince);

const allowedPodFlag = (name: string, since: string): Flag => ({ ...podFlag(name, since), on: ['Enabled', 'Allowed'] });

export const FLAGS = {
  multiContainer: flag('multi-container', '0.16', '0.17'),
  sidecarProbes: flag('multi-container-probing', '1.14'),
  addCapabilities: { ...flag('kubernetes.containerspec-addcapabilities', '0.24'), allowedUntil: '1.11' },
  secureDefaults: { ...flag('secure-pod-defaults', '1.9'), on: ['Enabled', 'AllowRootBounded'] },
  sharedTargets: flag('responsive-revision-gc', '0.17', '0.19'),
  initContainers: podFlag('init-containers', '1.0'),
  emptyDir: podFlag('volumes-emptydir', '0.25', '1.8'),
  claim: podFlag('persistent-volume-claim', '1.2'),
  writableClaim: podFlag('persistent-volume-write', '1.2'),
  hostPath: podFlag('volumes-hostpath', '1.17'),
  csi: podFlag('volumes-csi', '1.18'),
  mountPropagation: podFlag('volumes-mount-propagation', '1.18'),
  imageVolume: podFlag('volumes-image', '1.19'),
  ephemeral: podFlag('volumes-ephemeral', '1.23'),
  fieldRef: allowedPodFlag('fieldref', '0.16'),
  securityContext: allowedPodFlag('securitycontext', '0.17'),
  affinity: allowedPodFlag('affinity', '0.17'),
  nodeSelector: allowedPodFlag('nodeselector', '0.17'),
  tolerations: allowedPodFlag('tolerations', '0.17'),
  runtimeClassName: allowedPodFlag('runtimeclassname', '0.18'),
  hostAliases: allowedPodFlag('hostaliases', '0.20'),
  priorityClassName: allowedPodFlag('priorityclassname', '0.25'),
  schedulerName: allowedPodFlag('schedulername', '1.0'),
  topologySpreadConstraints: allowedPodFlag('topologyspreadconstraints', '1.4'),
  dnsPolicy: allowedPodFlag('dnspolicy', '1.5'),
  dnsConfig: allowedPodFlag('dnsconfig', '1.5'),
  shareProcessNamespace: allowedPodFlag('shareprocessnamespace', '1.12'),
  hostIPC: allowedPodFlag('hostipc', '1.16'),
  hostPID: allowedPodFlag('hostpid', '1.16'),
  hostNetwork: allowedPodFlag('hostnetwork', '1.16'),
} satisfies Record<string, Flag>;

function inDefaults(key: string, since: string, fallback = ''): Setting {
  return { map: 'config-defaults', key, since, fallback };
}

function inAutoscaler(key: string, since: string, fallback: string): Setting {
  return { map: 'config-autoscaler', key, since, fallback };
}

export const SETTINGS = {
  timeout: inDefaults('revision-timeout-seconds', '0.5', '300'),
  maxTimeout: inDefaults('max-revision-timeout-seconds', '0.7', '600'),
  responseStartTimeout: inDefaults('revision-response-start-timeout-seconds', '1.13'),
  idleTimeout: inDefaults('revision-idle-timeout-seconds', '1.13'),
  concurrency: inDefaults('container-concurrency', '0.9', '0'),
  maxConcurrency: inDefaults('container-concurrency-max-limit', '0.14', '1000'),
  zeroConcurrency: inDefaults('allow-container-concurrency-zero', '0.15', 'true'),
  containerName: inDefaults('container-name-template', '0.7', 'user-container'),
  initContainerName: inDefaults('init-container-name-template', '1.1', 'init-container'),
  serviceLinks: { ...inDefaults('enable-service-links', '0.16'), later: { since: '0.19', fallback: 'false' } },
  cpuRequest: { ...inDefaults('revision-cpu-request', '0.5', '400m'), later: { since: '0.6', fallback: '' } },
  cpuLimit: inDefaults('revision-cpu-limit', '0.6'),
  memoryRequest: inDefaults('revision-memory-request', '0.6'),
  memoryLimit: inDefaults('revision-memory-limit', '0.6'),
  storageRequest: inDefaults('revision-ephemeral-storage-request', '0.16'),
  storageLimit: inDefaults('revision-ephemeral-storage-limit', '0.16'),
  autoscalerClass: inAutoscaler('pod-autoscaler-class', '0.13', KPA),
  zeroInitialScale: inAutoscaler('allow-zero-initial-scale', '0.15', 'false'),
  maxScaleLimit: inAutoscaler('max-scale-limit', '0.22', '0'),
} satisfies Record<string, Setting>;

/** The key of a setting in `KindSchema.settings`. */
export function settingId({ map, key }: Setting): string {
  return `${map}/${key}`;
}
