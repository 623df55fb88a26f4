// The defaults of a pod's spec, wherever it is embedded. What only a Pod or a workload gets is in workloads.ts.
import { parseImageReference } from '../../../formats/image-reference.js';
import type { JsonObject, Scalar } from '../../../manifest/json.js';
import { isUnknown } from '../../../manifest/unknown.js';
import type { Defaulter, Defaults } from '../../defaults.js';

/** A defaulter that gives each absent field its value. */
export function filling(values: Readonly<Record<string, Scalar>>): Defaulter {
  return (value) => {
    for (const key in values) value[key] ??= values[key];
  };
}

const fileMode = filling({ defaultMode: 0o644 });
const iscsi = filling({ iscsiInterface: 'default' });
const rbd = filling({ pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' });
const scaleIo = filling({ storageMode: 'ThinProvisioned', fsType: 'xfs' });

export const podDefaults: Defaults = {
  byType: {
    'core.v1.PodSpec'(spec) {
      spec.dnsPolicy ??= 'ClusterFirst';
      spec.restartPolicy ??= 'Always';
      spec.securityContext ??= {};
      spec.terminationGracePeriodSeconds ??= 30;
      spec.schedulerName ??= 'default-scheduler';
    },
    'core.v1.Container': container,
    'core.v1.EphemeralContainer': container,
    'core.v1.ContainerPort': filling({ protocol: 'TCP' }),
    'core.v1.Probe': filling({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
    'core.v1.HTTPGetAction': filling({ path: '/', scheme: 'HTTP' }),
    'core.v1.GRPCAction': filling({ service: '' }),
    'core.v1.ObjectFieldSelector': filling({ apiVersion: 'v1' }),
    'core.v1.Volume'(volume) {
      if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
    },
    'core.v1.SecretVolumeSource': fileMode,
    'core.v1.ConfigMapVolumeSource': fileMode,
    'core.v1.DownwardAPIVolumeSource': fileMode,
    'core.v1.ProjectedVolumeSource': fileMode,
    'core.v1.ServiceAccountTokenProjection': filling({ expirationSeconds: 3600 }),
    'core.v1.HostPathVolumeSource': filling({ type: '' }),
    'core.v1.ISCSIVolumeSource': iscsi,
    'core.v1.ISCSIPersistentVolumeSource': iscsi,
    'core.v1.RBDVolumeSource': rbd,
    'core.v1.RBDPersistentVolumeSource': rbd,
    'core.v1.ScaleIOVolumeSource': scaleIo,
    'core.v1.ScaleIOPersistentVolumeSource': scaleIo,
    'core.v1.AzureDiskVolumeSource': filling({
      cachingMode: 'ReadWrite',
      kind: 'Shared',
      fsType: 'ext4',
      readOnly: false,
    }),
  },
};

function container(value: JsonObject): void {
  value.imagePullPolicy ??= pullPolicyFor(typeof value.image === 'string' ? value.image : '');
  value.terminationMessagePath ??= '/dev/termination-log';
  value.terminationMessagePolicy ??= 'File';
}

function pullPolicyFor(image: string): string {
  // The policy follows from the image, so it is as unknown as the image is.
  if (isUnknown(image)) return image;
  const reference = parseImageReference(image);
  const latest = reference && (reference.tag === 'latest' || (reference.tag === '' && reference.digest === ''));
  return latest ? 'Always' : 'IfNotPresent';
}
