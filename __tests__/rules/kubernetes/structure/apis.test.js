import { expect, test } from '@jest/globals';
import { object } from '../../../schema/objects.js';
import { checkObjects, ruleTable } from '../../../support/check.js';

const on = (kubernetes) => ({ versions: { kubernetes } });
const level = object('flowcontrol.apiserver.k8s.io/v1beta3', 'PriorityLevelConfiguration', {
  spec: { type: 'Limited', limited: { limitResponse: { type: 'Reject' } } },
});

ruleTable('kubernetes/removed-api', {
  valid: {
    'the last release to serve it': { head: level, config: on('1.31') },
    'an older version that is still served': {
      head: object('autoscaling/v1', 'HorizontalPodAutoscaler', {
        spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart' }, maxReplicas: 3 },
      }),
    },
  },
  invalid: {
    'the release that removed it': {
      head: level,
      config: on('1.32'),
      path: 'apiVersion',
      message: 'Use flowcontrol.apiserver.k8s.io/v1 ',
    },
    'a kind that moved to another group': {
      head: object('extensions/v1beta1', 'Ingress'),
      message: 'Use networking.k8s.io/v1 ',
    },
    'the newest of two successors': {
      head: object('autoscaling/v2beta2', 'HorizontalPodAutoscaler'),
      message: 'Use autoscaling/v2 ',
    },
    'a kind that is gone': { head: object('policy/v1beta1', 'PodSecurityPolicy'), message: 'Pod Security admission' },
    'a release that is newer than ours': { head: object('batch/v1beta1', 'CronJob'), config: on('1.40') },
  },
});

ruleTable('kubernetes/deprecated-api', {
  valid: { 'a release before it was deprecated': { head: object('v1', 'Endpoints'), config: on('1.32') } },
  invalid: {
    'a deprecated kind': { head: object('v1', 'Endpoints'), severity: 'warning', message: 'EndpointSlice' },
    'a version that will be removed': {
      head: level,
      config: on('1.29'),
      severity: 'warning',
      message: 'removed in 1.32',
    },
  },
});

ruleTable('kubernetes/unknown-api', {
  invalid: {
    'a misspelt kind': { head: object('apps/v1', 'Deploymnet'), path: 'kind', message: 'Did you mean "Deployment"?' },
    'a misspelt group': {
      head: object('app/v1', 'Deployment'),
      path: 'apiVersion',
      message: 'Did you mean "apps/v1"?',
    },
    'a version that never was': { head: object('apps/v2', 'Deployment'), message: 'Did you mean "apps/v1"?' },
    'a kind of another group': { head: object('v1', 'Ingress'), message: 'Did you mean "networking.k8s.io/v1"?' },
    'a kind that no built-in group has': { head: object('batch/v1', 'Workflow'), path: 'kind' },
    'an API of a later release': {
      head: object('networking.k8s.io/v1', 'ServiceCIDR'),
      config: on('1.32'),
      message: 'came with Kubernetes 1.33',
    },
    'an API that is off by default': { head: object('resource.k8s.io/v1beta2', 'DeviceClass'), severity: 'warning' },
    'the next version of a kind that is still beta': {
      head: object('admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy'),
      severity: 'warning',
      message: 'a release after 1.34',
    },
    'the same where the release is known to be older': {
      head: object('admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy'),
      config: on('1.33'),
    },
    'a kind in a release that is newer than ours': {
      head: object('batch/v1', 'Workflow'),
      config: on('1.40'),
      severity: 'warning',
    },
  },
});

test.each([
  ['v1', 'Template'],
  ['example.com/v1', 'Deployment'],
  ['resource.k8s.io/v1beta2', 'DeviceClass'],
])('lists %s %s as not checked, with no error', async (apiVersion, kind) => {
  const { summary } = await checkObjects({ head: object(apiVersion, kind) });
  expect(summary).toMatchObject({ errors: 0, notChecked: 1 });
});
