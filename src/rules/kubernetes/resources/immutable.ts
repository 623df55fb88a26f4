import type { Field } from '../../../manifest/field.js';
import { getOwn } from '../../../manifest/json.js';
import type { Difference } from '../../../schema/compare.js';
import type { ImmutableFields, Update } from '../common/immutable.js';
import { decoded, reportingWrittenKey } from './config/data.js';
import { hasHealthCheck, isHeadless, serviceTypeOf } from './network/service-traits.js';
import { reportingWrittenSource } from './storage/claim.js';
import { VOLUME_SOURCES } from './storage/volume.js';

const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

/** A volume's node affinity may follow these labels from their beta names. */
const STABLE_LABELS = {
  'failure-domain.beta.kubernetes.io/zone': 'topology.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/region': 'topology.kubernetes.io/region',
  'beta.kubernetes.io/os': 'kubernetes.io/os',
  'beta.kubernetes.io/arch': 'kubernetes.io/arch',
  'beta.kubernetes.io/instance-type': 'node.kubernetes.io/instance-type',
};

const renaming = (what: string) => `Keep the old value, or add ${what} under a new name and move its users to it.`;
const NEW_SERVICE =
  'Keep the old value, or delete the Service so that it is created afresh, which changes its address.';
const NEW_CLAIM =
  'Keep the old value, or add a claim under a new name and copy the data to it. Deleting this one may lose its data.';
const NEW_VOLUME =
  'Keep the old value, or set the reclaim policy to Retain and then replace the volume with a new one.';
const NEW_DRIVER =
  "Keep the old value, or delete the CSIDriver so that it is created afresh; its name must stay the driver's.";
const NEW_NODE = 'Keep the old value, or remove the Node and let it join afresh.';

function whileBoth(text: string, holds: (spec: Field) => boolean): ImmutableFields['when'] {
  return { text, holds: ({ old, object }) => holds(old.get('spec')) && holds(object.get('spec')) };
}

const hasClusterIp = (spec: Field) => ![undefined, 'ExternalName'].includes(serviceTypeOf(spec));
const isAddedOrRemoved = ({ before, after }: Difference) => !before.present || !after.present;

const serviceRows: ImmutableFields[] = [
  {
    kinds: ['Service'],
    paths: ['spec.clusterIP'],
    when: whileBoth('unless the type is ExternalName', hasClusterIp),
    // Whether an address equals the one that the cluster chose is for `kubernetes/service-allocation`.
    except: ({ before, after }) => !before.present && after.value !== 'None',
    remedy: NEW_SERVICE,
  },
  {
    kinds: ['Service'],
    paths: ['spec.clusterIPs', 'spec.ipFamilies'],
    when: whileBoth('but for adding or removing a second item', (spec) => hasClusterIp(spec) && !isHeadless(spec)),
    except: (change) =>
      isAddedOrRemoved(change) || (change.after.parent?.key === 'clusterIPs' && change.after.key === 0),
    remedy: NEW_SERVICE,
  },
  {
    kinds: ['Service'],
    paths: ['spec.loadBalancerClass'],
    when: whileBoth('while the type is LoadBalancer', (spec) => spec.get('type').value === 'LoadBalancer'),
    remedy:
      'Keep the old value, or go through the type ClusterIP in a change of its own, which replaces the load balancer.',
  },
  {
    kinds: ['Service'],
    paths: ['spec.healthCheckNodePort'],
    mode: 'set-once',
    when: whileBoth('while externalTrafficPolicy is Local', hasHealthCheck),
    remedy: 'Keep the old value, or go through the policy Cluster in a change of its own.',
  },
];

const claimRows: ImmutableFields[] = [
  {
    kinds: ['PersistentVolumeClaim'],
    paths: ['accessModes', 'selector', 'resources', 'volumeMode', 'dataSource', 'dataSourceRef'].map(
      (key) => `spec.${key}`,
    ),
    except: ({ after }) => after.key === 'storage' && after.parent?.key === 'requests',
    reportTo: reportingWrittenSource,
    remedy: NEW_CLAIM,
  },
  {
    kinds: ['PersistentVolumeClaim'],
    paths: ['spec.resources.requests.storage'],
    mode: 'grow-only',
    remedy: NEW_CLAIM,
  },
  { kinds: ['PersistentVolumeClaim'], paths: ['spec.volumeName'], mode: 'set-once', remedy: NEW_CLAIM },
  {
    kinds: ['PersistentVolumeClaim'],
    paths: ['spec.storageClassName', 'metadata.annotations'],
    except: isAllowedClassChange,
    remedy: NEW_CLAIM,
  },
  {
    kinds: ['PersistentVolume'],
    paths: [...VOLUME_SOURCES, 'volumeMode'].map((key) => `spec.${key}`),
    except: ({ after }, { old }) =>
      after.path[2] === 'controllerExpandSecretRef' &&
      old.at('spec.csi').present &&
      !old.at('spec.csi.controllerExpandSecretRef').present,
    remedy: NEW_VOLUME,
  },
  {
    kinds: ['PersistentVolume'],
    paths: ['spec.nodeAffinity'],
    mode: 'set-once',
    except: ({ before, after }) => after.key === 'key' && getOwn(STABLE_LABELS, before.string) === after.string,
    remedy: NEW_VOLUME,
  },
  {
    kinds: ['PersistentVolume'],
    paths: ['spec.volumeAttributesClassName'],
    when: {
      text: 'but for naming another class',
      holds: ({ object }) => !object.at('spec.volumeAttributesClassName').present,
    },
    remedy: 'Keep the class, or name another one.',
  },
];

/** A claim without `storageClassName` may gain it, if it agrees with the older annotation, which may then go. */
function isAllowedClassChange({ after }: Difference, { old, object }: Update): boolean {
  const annotated = old.at(['metadata', 'annotations', CLASS_ANNOTATION]);
  const named = object.at('spec.storageClassName');
  const gained = !old.at('spec.storageClassName').present && (!annotated.present || annotated.value === named.value);
  if (after.parent?.key === 'spec') return gained;
  return after.key !== CLASS_ANNOTATION || after.string === annotated.string || (gained && !after.present);
}

const sameBytes = ({ before, after }: Difference, { id }: Update) =>
  after.parent?.key === (id.kind === 'Secret' ? 'data' : 'binaryData') &&
  !isAddedOrRemoved({ before, after }) &&
  decoded(before).equals(decoded(after));

const sameScopes = ({ old, object }: Update) => {
  const [before, after] = [old, object].map((quota) =>
    [...new Set(quota.at('spec.scopes').items.map((scope) => scope.string))].sort().join(),
  );
  return before === after;
};

export const resourceImmutableFields: readonly ImmutableFields[] = [
  ...serviceRows,
  ...claimRows,
  {
    kinds: ['ConfigMap', 'Secret'],
    paths: ['data', 'binaryData', 'immutable'],
    when: { text: 'once immutable is true', holds: ({ old }) => old.get('immutable').isTrue },
    except: sameBytes,
    reportTo: reportingWrittenKey,
    remedy: renaming('the object'),
  },
  { kinds: ['Secret'], paths: ['type'], remedy: renaming('a Secret') },
  {
    kinds: ['rbac.authorization.k8s.io/RoleBinding', 'rbac.authorization.k8s.io/ClusterRoleBinding'],
    paths: ['roleRef'],
    remedy: 'Keep the old role, or give the binding a new name so that it is created afresh.',
  },
  {
    kinds: ['ResourceQuota'],
    paths: ['spec.scopes'],
    except: (_, update) => sameScopes(update),
    remedy: 'Keep the old scopes, or give the quota a new name so that it is created afresh.',
  },
  {
    kinds: ['storage.k8s.io/StorageClass'],
    paths: ['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'],
    remedy:
      'Keep the old value, add a class under a new name, or delete this one first, which leaves its volumes as they are.',
  },
  { kinds: ['storage.k8s.io/VolumeAttributesClass'], paths: ['driverName', 'parameters'], remedy: renaming('a class') },
  {
    kinds: ['storage.k8s.io/CSIDriver'],
    paths: ['spec.attachRequired', 'spec.volumeLifecycleModes'],
    remedy: NEW_DRIVER,
  },
  {
    kinds: ['storage.k8s.io/CSIDriver'],
    paths: ['spec.podInfoOnMount', 'spec.fsGroupPolicy'],
    releases: { to: '1.29' },
    remedy: NEW_DRIVER,
  },
  { kinds: ['scheduling.k8s.io/PriorityClass'], paths: ['value', 'preemptionPolicy'], remedy: renaming('a class') },
  { kinds: ['node.k8s.io/RuntimeClass'], paths: ['handler'], remedy: renaming('a class') },
  { kinds: ['networking.k8s.io/IngressClass'], paths: ['spec.controller'], remedy: renaming('a class') },
  {
    kinds: ['discovery.k8s.io/EndpointSlice'],
    paths: ['addressType'],
    remedy: 'Keep the old type, or give the slice a new name so that it is created afresh.',
  },
  {
    kinds: ['networking.k8s.io/ServiceCIDR'],
    paths: ['spec.cidrs'],
    except: ({ before }, { releases }) => !before.present && releases.kubernetes.atLeast('1.33'),
    remedy: 'Keep the old ranges, and add another ServiceCIDR for a new one.',
  },
  {
    kinds: ['resource.k8s.io/ResourceClaim', 'resource.k8s.io/ResourceClaimTemplate'],
    paths: ['spec'],
    // The versions lay the same requests out differently.
    except: (_, { old, object }) => old.get('apiVersion').value !== object.get('apiVersion').value,
    remedy: renaming('the object'),
  },
  { kinds: ['Node'], paths: ['spec.externalID'], remedy: NEW_NODE },
  {
    kinds: ['Node'],
    paths: ['spec.podCIDRs', 'spec.providerID'],
    mode: 'set-once',
    remedy: NEW_NODE,
  },
];
