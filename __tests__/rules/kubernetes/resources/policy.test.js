import { ruleTable } from '../../../support/check.js';
import { binding, maker, onKubernetes, quota, specMaker } from './objects.js';

const role = (kind, rule) => maker(`rbac.authorization.k8s.io/v1 ${kind}`)({ rules: [{ verbs: ['get'], ...rule }] });
const limits = (limit) => specMaker('v1 LimitRange')({ limits: [{ type: 'Container', ...limit }] });
const budget = specMaker('policy/v1 PodDisruptionBudget');
const security = (key, value) =>
  maker('v1 Namespace')({}, { labels: { [`pod-security.kubernetes.io/${key}`]: value } });
const byAttributes = quota({
  hard: { persistentvolumeclaims: 1 },
  scopeSelector: { matchExpressions: [{ scopeName: 'VolumeAttributesClass', operator: 'In', values: ['gold'] }] },
});
const target = { kind: 'Deployment', name: 'cart' };
const autoscaler = specMaker('autoscaling/v2 HorizontalPodAutoscaler', {
  scaleTargetRef: { apiVersion: 'apps/v1', ...target },
  maxReplicas: 3,
});
const metric = (type, source) => autoscaler({ metrics: [{ type, ...source }] });
const bothValues = { metric: { name: 'hits' }, target: { type: 'Value', value: 1, averageValue: 1 } };

ruleTable('kubernetes/role', {
  valid: { 'URLs in a ClusterRole': { head: role('ClusterRole', { nonResourceURLs: ['/metrics'] }) } },
  invalid: {
    'URLs in a Role': { head: role('Role', { nonResourceURLs: ['/metrics'] }), path: 'rules[0].nonResourceURLs' },
    'URLs beside resources': { head: role('ClusterRole', { nonResourceURLs: ['/metrics'], resources: ['pods'] }) },
  },
});

ruleTable('kubernetes/role-binding', {
  valid: {
    'a user without its API group': { head: binding({ subjects: [{ kind: 'User', name: 'User@example.com' }] }) },
  },
  invalid: {
    'a Role bound everywhere': { head: binding({ roleRef: { kind: 'Role', name: 'view' } }), path: 'roleRef.kind' },
  },
});

ruleTable('kubernetes/resource-quota', {
  valid: { 'the scope of 1.33': { head: byAttributes, config: onKubernetes('1.33') } },
  invalid: {
    'that scope on 1.32': { head: byAttributes, config: onKubernetes('1.32') },
    'half an object': { head: quota({ hard: { 'count/jobs.batch': 0.5 } }), message: 'whole' },
    'memory for pods that request none': {
      head: quota({ hard: { memory: '1Gi' }, scopes: ['BestEffort'] }),
      path: 'spec.scopes[0]',
    },
    'opposite scopes': { head: quota({ scopes: ['Terminating', 'NotTerminating'] }), message: 'contradicts' },
  },
});

ruleTable('kubernetes/limit-range', {
  valid: {
    'the largest ratio': { head: limits({ min: { cpu: '100m' }, max: { cpu: 1 }, maxLimitRequestRatio: { cpu: 10 } }) },
  },
  invalid: {
    'a larger one': { head: limits({ min: { cpu: '100m' }, max: { cpu: 1 }, maxLimitRequestRatio: { cpu: 11 } }) },
    'crossed bounds, where they are written': {
      head: limits({ min: { cpu: 2 }, max: { cpu: 1 } }),
      path: 'spec.limits[0].min.cpu',
    },
    'an overcommitted device': {
      head: limits({ max: { 'example.com/gpu': 2 }, defaultRequest: { 'example.com/gpu': 1 } }),
    },
    'a default for pods': { head: limits({ type: 'Pod', default: { cpu: 1 } }), path: 'spec.limits[0].default' },
  },
});

ruleTable('kubernetes/disruption-budget', {
  valid: { 'no amount': { head: budget() } },
  invalid: { 'more than all': { head: budget({ minAvailable: '101%' }), path: 'spec.minAvailable' } },
});

ruleTable('kubernetes/pod-security-label', {
  valid: { 'a release': { head: security('warn-version', 'v1.30') } },
  invalid: {
    'a release without its v': {
      head: security('warn-version', '1.30'),
      severity: 'warning',
      message: 'Pod Security admission',
    },
  },
});

ruleTable('kubernetes/autoscaler', {
  valid: {
    'a target without a group before 1.34': {
      head: autoscaler({ scaleTargetRef: target }),
      config: onKubernetes('1.33'),
    },
  },
  invalid: {
    'that target on 1.34': { head: autoscaler({ scaleTargetRef: target }), path: 'spec.scaleTargetRef.apiVersion' },
    'scaling to zero': { head: autoscaler({ minReplicas: 0 }), path: 'spec.minReplicas' },
    'scaling to zero by an external metric': {
      head: autoscaler({
        minReplicas: 0,
        metrics: [{ type: 'External', external: { metric: { name: 'jobs' }, target: { type: 'Value', value: 1 } } }],
      }),
      severity: 'warning',
      message: 'HPAScaleToZero',
    },
  },
});

ruleTable('kubernetes/autoscaler-metric', {
  valid: {
    'both values for an object': { head: metric('Object', { object: { describedObject: target, ...bothValues } }) },
  },
  invalid: {
    'both values for an external metric': { head: metric('External', { external: bothValues }) },
    'the source of another type': { head: metric('Pods', { external: bothValues }), path: 'spec.metrics[0].pods' },
    'no use of CPU in v1': {
      head: { ...autoscaler({ targetCPUUtilizationPercentage: 0 }), apiVersion: 'autoscaling/v1' },
    },
  },
});

ruleTable('kubernetes/autoscaler-behavior', {
  valid: { 'the default policies': { head: autoscaler({ behavior: { scaleUp: {} } }) } },
  invalid: { 'an empty list of policies': { head: autoscaler({ behavior: { scaleUp: { policies: [] } } }) } },
});
