import { ruleTable } from '../../../support/check.js';
import { affinityOn, claim, csi, maker, onKubernetes, sized, specMaker, storageClass, volume } from './objects.js';

const backup = { apiGroup: 'example.com', kind: 'Backup', name: 'nightly' };
const nfs = { nfs: { server: 'nas', path: '/data' } };
const flexVolume = { driver: 'example.com/lvm' };
const zones = (...values) => ({ matchLabelExpressions: [{ key: 'zone', values }] });
const spacedAffinity = {
  nodeAffinity: {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'a', operator: 'In', values: ['a b'] }] }] },
  },
};
const severity = 'warning';

ruleTable('kubernetes/claim', {
  valid: {
    'a data source that the server drops': { head: claim({ dataSource: { kind: 'Backup' } }) },
    'a reference into another namespace, also dropped': {
      head: claim({ dataSourceRef: { kind: 'Backup', namespace: 'a' } }),
    },
  },
  invalid: {
    'no bytes': { head: claim(sized(0)), path: 'spec.resources.requests.storage' },
    'an exclusive mode among others': {
      head: claim({ accessModes: ['ReadWriteOnce', 'ReadWriteOncePod'] }),
      path: 'spec.accessModes[1]',
    },
    'sources that disagree': {
      head: claim({ dataSource: { ...backup, name: 'weekly' }, dataSourceRef: backup }),
      path: 'spec.dataSource.name',
    },
    'a reference without its group': {
      head: claim({ dataSourceRef: { kind: 'Backup', name: 'a' } }),
      path: 'spec.dataSourceRef.kind',
    },
  },
});

ruleTable('kubernetes/claim-update', {
  valid: { 'the same size in other units': { base: claim(), head: claim(sized('1024Mi')) } },
  invalid: {
    growth: { base: claim(), head: claim(sized('2Gi')), severity, message: 'allowVolumeExpansion' },
    'a class named later': { base: claim(), head: claim({ storageClassName: 'fast' }), severity, message: 'default' },
  },
});

ruleTable('kubernetes/persistent-volume', {
  valid: {
    'a local volume on a node': { head: volume({ local: { path: '/mnt' }, ...affinityOn('zone') }) },
    'a flexVolume that the server overlooks': { head: volume({ ...nfs, flexVolume }) },
    'any value in an affinity before 1.33': {
      head: volume({ ...nfs, ...spacedAffinity }),
      config: onKubernetes('1.32'),
    },
  },
  invalid: {
    'that value from 1.33': { head: volume({ ...nfs, ...spacedAffinity }), config: onKubernetes('1.33') },
    'no source': { head: volume(), path: 'spec' },
    'two sources': { head: volume({ ...csi, flexVolume }), path: 'spec.csi' },
    'recycling the root': { head: volume({ hostPath: { path: '//.' }, persistentVolumeReclaimPolicy: 'Recycle' }) },
    'a secret without its namespace': { head: volume({ csi: { ...csi.csi, nodePublishSecretRef: { name: 'key' } } }) },
    'attributes without CSI': { head: volume({ ...nfs, volumeAttributesClassName: 'gold' }) },
  },
});

ruleTable('kubernetes/storage-class', {
  valid: { 'upper case in the provisioner': { head: storageClass({ provisioner: 'Example.com/Disk' }) } },
  invalid: {
    'a topology repeated in another order': {
      head: storageClass({ allowedTopologies: [zones('a', 'b'), zones('b', 'a')] }),
      path: 'allowedTopologies[1]',
    },
    'an empty topology': { head: storageClass({ allowedTopologies: [{}] }) },
  },
});

ruleTable('kubernetes/volume-attributes-class', {
  invalid: {
    'no parameters': {
      head: maker('storage.k8s.io/v1 VolumeAttributesClass')({ driverName: 'disk', parameters: {} }),
      path: 'parameters',
    },
  },
});

ruleTable('kubernetes/csi-driver', {
  invalid: {
    'two requests without an audience': {
      head: specMaker('storage.k8s.io/v1 CSIDriver')({ tokenRequests: [{}, { audience: '' }] }),
    },
  },
});
