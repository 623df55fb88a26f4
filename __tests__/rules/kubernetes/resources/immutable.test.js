import { ruleTable } from '../../../support/check.js';
import {
  affinityOn,
  binding,
  claim,
  configMap,
  csi,
  quota,
  secret,
  service,
  sized,
  specMaker,
  storageClass,
  volume,
} from './objects.js';

const frozen = (fields) => secret({ immutable: true, ...fields });
const annotated = (name) => ({ annotations: { 'volume.beta.kubernetes.io/storage-class': name } });
const snapshot = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'nightly' };
const expandable = (name) => volume({ csi: { ...csi.csi, controllerExpandSecretRef: { name, namespace: 'storage' } } });
const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
const ZONE = 'topology.kubernetes.io/zone';
const node = specMaker('v1 Node');

ruleTable('kubernetes/immutable-field', {
  valid: {
    'an address that is no longer written': { base: service({ clusterIP: 'None' }), head: service() },
    'a headless Service made from an alias': {
      base: service({ type: 'ExternalName', externalName: 'db' }),
      head: service({ clusterIP: 'None' }),
    },
    'the same bytes moved to stringData': {
      base: frozen({ data: { a: 'aGk=\n' } }),
      head: frozen({ stringData: { a: 'hi' } }),
    },
    'a change that also freezes': {
      base: configMap({ data: { a: '1' } }),
      head: configMap({ data: { a: '2' }, immutable: true }),
    },
    'a class moved out of the annotation': {
      base: claim({}, annotated('fast')),
      head: claim({ storageClassName: 'fast' }),
    },
    'a data source under its other name': {
      base: claim({ dataSource: snapshot }),
      head: claim({ dataSourceRef: snapshot }),
    },
    'a secret added for expansion': { base: volume(csi), head: expandable('key') },
    'an affinity added': { base: volume(csi), head: volume({ ...csi, ...affinityOn(ZONE) }) },
    'an affinity that leaves a beta label': {
      base: volume({ ...csi, ...affinityOn(BETA_ZONE) }),
      head: volume({ ...csi, ...affinityOn(ZONE) }),
    },
    'scopes in another order': {
      base: quota({ scopes: ['BestEffort', 'Terminating'] }),
      head: quota({ scopes: ['Terminating', 'BestEffort'] }),
    },
    'a default spelt out': { base: storageClass(), head: storageClass({ reclaimPolicy: 'Delete' }) },
    'a pod range under its other name': {
      base: node({ podCIDR: '10.244.0.0/24' }),
      head: node({ podCIDRs: ['10.244.0.0/24'] }),
    },
  },
  invalid: {
    'a Service made headless': { base: service(), head: service({ clusterIP: 'None' }), path: 'spec.clusterIP' },
    'another family': {
      base: service({ ipFamilies: ['IPv4'] }),
      head: service({ ipFamilies: ['IPv6'] }),
      path: 'spec.ipFamilies[0]',
    },
    'a Secret thawed': { base: frozen(), head: secret({ immutable: false }), path: 'immutable' },
    'a frozen value, where it is written': {
      base: frozen({ stringData: { a: '1' } }),
      head: frozen({ stringData: { a: '2' } }),
      path: 'stringData.a',
    },
    'a claim shrunk': { base: claim(), head: claim(sized('1G')), message: 'copy the data' },
    'a class where there was to be none': {
      base: claim({ storageClassName: '' }),
      head: claim({ storageClassName: 'fast' }),
    },
    'a class against the annotation': {
      base: claim({}, annotated('fast')),
      head: claim({ storageClassName: 'slow' }, annotated('fast')),
    },
    'the class annotation added': { base: claim(), head: claim({}, annotated('fast')) },
    'another secret for expansion': { base: expandable('key'), head: expandable('other') },
    'an affinity that returns to a beta label': {
      base: volume({ ...csi, ...affinityOn(ZONE) }),
      head: volume({ ...csi, ...affinityOn(BETA_ZONE) }),
    },
    'attributes removed from a volume': {
      base: volume({ ...csi, volumeAttributesClassName: 'gold' }),
      head: volume(csi),
    },
    'another role': {
      base: binding(),
      head: binding({ roleRef: { kind: 'ClusterRole', name: 'edit' } }),
      path: 'roleRef.name',
    },
  },
});
