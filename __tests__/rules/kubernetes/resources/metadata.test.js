import { ruleTable } from '../../../support/check.js';
import { binding, claim, configMap, maker, service, specMaker } from './objects.js';

const namespace = maker('v1 Namespace');
const budget = specMaker('policy/v1 PodDisruptionBudget');
const owner = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart', uid: '1' };
const withMetadata = (metadata) => configMap({}, metadata);

ruleTable('kubernetes/name', {
  valid: {
    'colons in an RBAC name': { head: binding({}, { name: 'system:Cart' }) },
    'any path segment for a budget': { head: budget({}, { name: 'Cart_budget' }) },
    'a prefix that ends in a dash': { head: withMetadata({ generateName: 'cart-' }) },
  },
  invalid: {
    'a Service that starts with a digit': { head: service({}, { name: '2cart' }), path: 'metadata.name' },
    'a dot in a Namespace': { head: namespace({}, { name: 'shop.prod' }), path: 'metadata.name' },
    'a percent sign in an RBAC name': { head: binding({}, { name: '100%' }), path: 'metadata.name' },
    'a prefix that ends in a dot': { head: withMetadata({ generateName: 'cart.' }), path: 'metadata.generateName' },
    'only a prefix': { head: withMetadata({ name: undefined, generateName: 'cart-' }), message: 'not applied' },
    'no name': { head: withMetadata({ name: undefined }), path: 'metadata.name' },
  },
});

ruleTable('kubernetes/namespace', {
  valid: { 'anything on a kind without namespaces': { head: binding({}, { namespace: 'No.Such' }) } },
  invalid: { 'upper case': { head: withMetadata({ namespace: 'Shop' }), path: 'metadata.namespace' } },
});

ruleTable('kubernetes/annotations', {
  valid: { 'an upper-case domain': { head: withMetadata({ annotations: { 'Example.com/note': 'a b' } }) } },
  invalid: {
    'too many bytes': {
      head: withMetadata({ annotations: { note: 'é'.repeat(140_000) } }),
      path: 'metadata.annotations',
    },
  },
});

ruleTable('kubernetes/finalizers', {
  valid: {
    'a standard one': { head: withMetadata({ finalizers: ['orphan'] }) },
    'one without a domain on a lenient kind': { head: budget({}, { finalizers: ['cleanup'] }) },
  },
  invalid: {
    'opposite ones': {
      head: withMetadata({ finalizers: ['orphan', 'foregroundDeletion'] }),
      path: 'metadata.finalizers',
    },
    "one without a domain in a Namespace's spec": {
      head: namespace({ spec: { finalizers: ['cleanup'] } }),
      path: 'spec.finalizers[0]',
    },
  },
});

ruleTable('kubernetes/owner-references', {
  valid: {
    'a complete one': { head: withMetadata({ ownerReferences: [owner] }) },
    'one controller written twice': {
      head: withMetadata({ ownerReferences: Array(2).fill({ ...owner, controller: true }) }),
      config: { apply: 'client-side' },
    },
  },
  invalid: {
    'two controllers': {
      head: withMetadata({ ownerReferences: ['1', '2'].map((uid) => ({ ...owner, uid, controller: true })) }),
      path: 'metadata.ownerReferences[1].controller',
    },
    'a group without a version': { head: withMetadata({ ownerReferences: [{ ...owner, apiVersion: 'apps/' }] }) },
    'an Event': { head: withMetadata({ ownerReferences: [{ ...owner, apiVersion: 'v1', kind: 'Event' }] }) },
  },
});

ruleTable('kubernetes/server-metadata', {
  valid: {
    'the version 0': { base: configMap(), head: withMetadata({ resourceVersion: '0' }) },
    'a grace period that the base has too': {
      base: withMetadata({ deletionGracePeriodSeconds: 3 }),
      head: withMetadata({ deletionGracePeriodSeconds: 3, labels: { app: 'cart' } }),
    },
  },
  invalid: {
    'a uid': { head: withMetadata({ uid: '1' }), severity: 'warning', message: 'live object has that uid' },
    'a version that is no number': { base: configMap(), head: withMetadata({ resourceVersion: 'v2' }) },
    'a deletion by update': { base: configMap(), head: withMetadata({ deletionTimestamp: '2024-01-01T00:00:00Z' }) },
  },
});

ruleTable('kubernetes/destructive-deletion', {
  valid: {
    'a deleted ConfigMap': { base: configMap(), head: '' },
    'a claim that is never pruned': {
      base: claim({}, { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } }),
      head: '',
    },
  },
  invalid: { 'a deleted claim': { base: claim(), head: '', severity: 'warning', message: 'the data on it' } },
});
