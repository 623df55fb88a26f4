/** A maker of manifests of one type, such as `apps/v1 Deployment`, with `defaults` under whatever it is given. */
export function maker(type, defaults = {}) {
  const [apiVersion, kind] = type.split(' ');
  return (fields = {}, metadata = {}) => ({
    apiVersion,
    kind,
    metadata: { name: 'cart', ...metadata },
    ...defaults,
    ...fields,
  });
}

/** The same for a kind that keeps its fields in `spec`. */
export function specMaker(type, defaults = {}) {
  return (spec = {}, metadata = {}) => maker(type)({ spec: { ...defaults, ...spec } }, metadata);
}

export const onKubernetes = (kubernetes) => ({ versions: { kubernetes } });

export const configMap = maker('v1 ConfigMap');
export const secret = maker('v1 Secret');
export const service = specMaker('v1 Service', { selector: { app: 'cart' }, ports: [{ port: 80 }] });
export const storageClass = maker('storage.k8s.io/v1 StorageClass', { provisioner: 'disk.example.com' });
export const sized = (storage) => ({ resources: { requests: { storage } } });
export const claim = specMaker('v1 PersistentVolumeClaim', { accessModes: ['ReadWriteOnce'], ...sized('1Gi') });
export const volume = specMaker('v1 PersistentVolume', {
  accessModes: ['ReadWriteOnce'],
  capacity: { storage: '1Gi' },
});
export const binding = maker('rbac.authorization.k8s.io/v1 ClusterRoleBinding', {
  roleRef: { kind: 'ClusterRole', name: 'view' },
});
export const quota = specMaker('v1 ResourceQuota', { hard: { pods: 5 } });
export const csi = { csi: { driver: 'disk.example.com', volumeHandle: 'disk-1' } };
export const affinityOn = (key) => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: ['a'] }] }] } },
});
