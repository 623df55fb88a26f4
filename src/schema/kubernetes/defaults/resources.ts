// The defaults of the built-in kinds that hold no pod, and what the server drops or derives before it validates them.
import { clone, getOwn, isObject, setOwn, type Json, type JsonObject } from '../../../manifest/json.js';
import { isUnknown } from '../../../manifest/unknown.js';
import { asList } from '../../apply/sides.js';
import type { Defaulter, Defaults } from '../../defaults.js';
import { prepareClaim } from './claim.js';
import { filling } from './pod.js';
import { defaultService, prepareService } from './service.js';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

const tcp = filling({ protocol: 'TCP' });
const queuing = filling({ queues: 64, handSize: 8, queueLengthLimit: 50 });

const deviceRequest: Defaulter = (request) => {
  request.allocationMode ??= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ??= 1;
  // Its feature gate is off by default. So is that of tolerations, but the server keeps those.
  delete request.capacity;
  for (const toleration of asList(request.tolerations).filter(isObject)) toleration.operator ??= 'Equal';
};

export const resourceDefaults: Defaults = {
  byType: {
    'core.v1.ServiceSpec': defaultService,
    'core.v1.Namespace'({ metadata }) {
      // Whatever the manifest gives this label, the server overwrites it with the name.
      if (isObject(metadata) && isObject(metadata.labels)) delete metadata.labels['kubernetes.io/metadata.name'];
    },
    'core.v1.EndpointPort': tcp,
    'core.v1.Secret': defaultSecret,
    'core.v1.LimitRangeItem'(item) {
      if (item.type !== 'Container') return;
      fillFrom(item, 'default', item.max);
      fillFrom(item, 'defaultRequest', item.default);
      fillFrom(item, 'defaultRequest', item.min);
    },
    'core.v1.NodeSpec'(spec) {
      // The older field wins where the two disagree.
      const first = Array.isArray(spec.podCIDRs) ? spec.podCIDRs[0] : undefined;
      if (spec.podCIDR !== undefined && spec.podCIDR !== first) spec.podCIDRs = [spec.podCIDR];
      else if (first !== undefined) spec.podCIDR = first;
    },
    'core.v1.PersistentVolumeClaimSpec': filling({ volumeMode: 'Filesystem' }),
    'core.v1.PersistentVolumeSpec'(spec, { release }) {
      spec.persistentVolumeReclaimPolicy ??= 'Retain';
      spec.volumeMode ??= 'Filesystem';
      if (!release.atLeast('1.34')) delete spec.volumeAttributesClassName;
    },
    'discovery.v1.EndpointPort': filling({ name: '', protocol: 'TCP' }),
    'discovery.v1.EndpointHints'(hints, { release }) {
      if (!release.atLeast('1.34')) delete hints.forNodes;
    },
    'networking.v1.IngressClassParametersReference': filling({ scope: 'Cluster' }),
    'networking.v1.NetworkPolicyPort': tcp,
    'rbac.v1.RoleRef': filling({ apiGroup: RBAC_GROUP }),
    'rbac.v1.Subject'(subject) {
      if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= RBAC_GROUP;
    },
    'autoscaling.v1.HorizontalPodAutoscalerSpec': filling({ minReplicas: 1 }),
    'autoscaling.v2.HorizontalPodAutoscalerSpec': filling({ minReplicas: 1 }),
    'scheduling.v1.PriorityClass': filling({ preemptionPolicy: 'PreemptLowerPriority' }),
    'storage.v1.StorageClass': filling({ reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' }),
    'storage.v1.CSIDriverSpec'(spec) {
      spec.attachRequired ??= true;
      spec.podInfoOnMount ??= false;
      spec.fsGroupPolicy ??= 'ReadWriteOnceWithFSType';
      if (!Array.isArray(spec.volumeLifecycleModes) || spec.volumeLifecycleModes.length === 0) {
        if (!isUnknown(spec.volumeLifecycleModes)) spec.volumeLifecycleModes = ['Persistent'];
      }
    },
    'admissionregistration.v1alpha1.ParamRef': filling({ parameterNotFoundAction: 'Deny' }),
    'apiregistration.v1.APIServiceSpec'(spec) {
      if (spec.insecureSkipTLSVerify === false) delete spec.insecureSkipTLSVerify;
    },
    'flowcontrol.v1.QueuingConfiguration': queuing,
    'flowcontrol.v1beta3.QueuingConfiguration': queuing,
    'resource.v1.ExactDeviceRequest': deviceRequest,
    'resource.v1.DeviceSubRequest': deviceRequest,
    'resource.v1beta2.ExactDeviceRequest': deviceRequest,
    'resource.v1beta2.DeviceSubRequest': deviceRequest,
    'resource.v1beta1.DeviceSubRequest': deviceRequest,
    'resource.v1beta1.DeviceRequest'(request, context) {
      if (request.deviceClassName !== undefined) deviceRequest(request, context);
    },
  },
  byKind: { Service: prepareService, PersistentVolumeClaim: prepareClaim },
};

function defaultSecret(secret: JsonObject): void {
  secret.type ??= 'Opaque';
  const { stringData, data = {} } = secret;
  if (isUnknown(stringData)) secret.data = stringData;
  else if (isObject(stringData) && isObject(data)) {
    for (const [key, text] of Object.entries(stringData)) {
      setOwn(data, key, typeof text === 'string' && !isUnknown(text) ? Buffer.from(text).toString('base64') : text);
    }
    secret.data = data;
  }
  delete secret.stringData;
}

/** Gives the map at `key` each member of `source` that it lacks. */
function fillFrom(item: JsonObject, key: string, source: Json | undefined): void {
  if (!isObject(source)) return;
  const target = (item[key] ??= {});
  if (!isObject(target)) return;
  for (const name in source) if (getOwn(target, name) === undefined) setOwn(target, name, clone(source[name]));
}
