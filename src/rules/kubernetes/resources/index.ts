import type { Rule } from '../../rule.js';
import { admissionPolicy, admissionPolicyBinding } from './admission/policies.js';
import { webhook } from './admission/webhooks.js';
import { autoscaler, autoscalerBehavior } from './autoscaler/autoscaler.js';
import { autoscalerMetric } from './autoscaler/metrics.js';
import { apiService } from './cluster/api-service.js';
import { deviceClaim, deviceClass } from './cluster/devices.js';
import { flowSchema } from './cluster/flow-schema.js';
import { lease, node } from './cluster/node.js';
import { priorityLevel } from './cluster/priority-level.js';
import { priorityClass, runtimeClass } from './cluster/scheduling.js';
import { configData, secretType } from './config/data.js';
import { emptyImmutableMap } from './config/empty-map.js';
import { destructiveDeletion } from './deletion.js';
import { annotations, labels } from './metadata/labels.js';
import { finalizers, ownerReferences, serverMetadata } from './metadata/lifecycle.js';
import { name, namespace } from './metadata/name.js';
import { endpointSlice, endpoints } from './network/endpoints.js';
import { ingressClass } from './network/ingress-class.js';
import { ingressBackend, ingressHost, ingressPath } from './network/ingress.js';
import { networkPolicy } from './network/network-policy.js';
import { serviceAddress } from './network/service-addresses.js';
import { serviceAllocation } from './network/service-allocation.js';
import { serviceCidr } from './network/service-cidr.js';
import { servicePort } from './network/service-ports.js';
import { serviceTraffic, serviceType } from './network/service.js';
import { disruptionBudget } from './policy/disruption-budget.js';
import { limitRange } from './policy/limit-range.js';
import { podSecurityLabel } from './policy/pod-security.js';
import { resourceQuota } from './policy/quota.js';
import { role, roleBinding } from './policy/rbac.js';
import { claim, claimUpdate } from './storage/claim.js';
import { csiDriver, storageClass, volumeAttributesClass } from './storage/classes.js';
import { persistentVolume } from './storage/volume.js';

export const resourceRules: readonly Rule[] = [
  labels,
  annotations,
  finalizers,
  ownerReferences,
  serverMetadata,
  name,
  namespace,
  endpoints,
  endpointSlice,
  ingressClass,
  ingressHost,
  ingressPath,
  ingressBackend,
  networkPolicy,
  serviceAddress,
  serviceAllocation,
  serviceCidr,
  servicePort,
  serviceType,
  serviceTraffic,
  configData,
  secretType,
  emptyImmutableMap,
  claim,
  claimUpdate,
  storageClass,
  volumeAttributesClass,
  csiDriver,
  persistentVolume,
  disruptionBudget,
  limitRange,
  podSecurityLabel,
  resourceQuota,
  role,
  roleBinding,
  autoscaler,
  autoscalerBehavior,
  autoscalerMetric,
  admissionPolicy,
  admissionPolicyBinding,
  webhook,
  apiService,
  deviceClass,
  deviceClaim,
  flowSchema,
  node,
  lease,
  priorityLevel,
  priorityClass,
  runtimeClass,
  destructiveDeletion,
];
