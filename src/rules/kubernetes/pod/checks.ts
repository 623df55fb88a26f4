import { affinity } from './affinity.js';
import { podMetadata, profileAnnotations } from './annotations.js';
import { containers } from './containers.js';
import { podDns } from './dns.js';
import { environment } from './env.js';
import { mounts } from './mounts.js';
import { operatingSystem } from './operating-system.js';
import { podResources } from './pod-resources.js';
import type { PodCheck } from './pod.js';
import { containerPorts } from './ports.js';
import { lifecycle, probes } from './probes.js';
import { containerResources, resourceClaims } from './resources.js';
import { hostNamespaces, securityContext } from './security-context.js';
import { podSettings } from './settings.js';
import { tolerations } from './tolerations.js';
import { topologySpread } from './topology-spread.js';
import { volumes } from './volumes.js';

/** The whole validation of a pod, but for its restart policy, where each kind has its own demands. */
export const POD_CHECKS: readonly PodCheck[] = [
  podMetadata,
  containers,
  containerPorts,
  environment,
  probes,
  lifecycle,
  containerResources,
  podResources,
  resourceClaims,
  volumes,
  mounts,
  affinity,
  topologySpread,
  tolerations,
  podSettings,
  podDns,
  securityContext,
  hostNamespaces,
  profileAnnotations,
  operatingSystem,
];
