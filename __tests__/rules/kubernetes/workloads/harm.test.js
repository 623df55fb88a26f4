import { ruleTable } from '../../../support/check.js';
import { APP, inContainer, inPod, on, template, workload } from '../../../support/workloads.js';

const warning = (setup, message) => ({ ...setup, severity: 'warning', message });
const limits = (amounts, leaf) => inContainer({ resources: { limits: amounts } }, leaf);

ruleTable('kubernetes/millibytes', {
  valid: { millicores: limits({ cpu: '700m' }), '1.2Gi as the server prints it': limits({ memory: '1288490188800m' }) },
  invalid: {
    memory: warning(limits({ memory: '700m' }, 'resources.limits.memory'), 'which is 0.7 bytes'),
    'the size of an emptyDir': warning(
      inPod({ volumes: [{ name: 'a', emptyDir: { sizeLimit: '64m' } }] }, 'volumes[0].emptyDir.sizeLimit'),
    ),
  },
});

ruleTable('kubernetes/gated-field', {
  valid: { 'a field whose gate is on': on('1.33', inPod({ hostUsers: false })) },
  invalid: {
    'a field whose gate is off': warning(on('1.32', inPod({ hostUsers: false }, 'hostUsers')), 'UserNamespacesSupport'),
  },
});

const service = (selector) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'cart' },
  spec: { selector, ports: [{ port: 80 }] },
});
const labelled = (tier, name = 'cart') => ({
  ...workload('Deployment', { template: template({}, { labels: { app: 'cart', tier } }) }),
  metadata: { name },
});
const WEB = service({ tier: 'web' });

const deploymentConfig = {
  apiVersion: 'apps.openshift.io/v1',
  kind: 'DeploymentConfig',
  metadata: { name: 'cart' },
  spec: { template: labelled('web').spec.template },
};

ruleTable('kubernetes/service-without-pods', {
  valid: {
    'both sides in step': { base: [WEB, labelled('web')], head: [service({ tier: 'api' }), labelled('api')] },
    'another workload that still matches': {
      base: labelled('web'),
      head: labelled('api'),
      context: [WEB, labelled('web', 'b')],
    },
    'a Service that never matched here': { base: WEB, head: service({ tier: 'api' }) },
    'a label that the controller adds': {
      base: WEB,
      head: service({ tier: 'web', 'pod-template-hash': 'abc' }),
      context: labelled('web'),
    },
    'the name of a DeploymentConfig': {
      base: WEB,
      head: service({ deploymentconfig: 'cart' }),
      context: deploymentConfig,
    },
    'both deleted': { base: [WEB, labelled('web')] },
  },
  invalid: {
    'a changed selector': warning({
      base: WEB,
      head: service({ tier: 'api' }),
      context: labelled('web'),
      path: 'spec.selector',
    }),
    'the name of no DeploymentConfig': warning({
      base: service({ deploymentconfig: 'cart' }),
      head: service({ deploymentconfig: 'kart' }),
      context: deploymentConfig,
    }),
    'a changed label': warning({
      base: labelled('web'),
      head: labelled('api'),
      context: WEB,
      path: 'spec.template.metadata.labels.tier',
    }),
    'a deleted workload': warning(
      { base: labelled('web'), context: WEB },
      'the last workload that Service cart selects',
    ),
  },
});

const named = (kind, apiVersion = 'v1') => ({ apiVersion, kind, metadata: { name: 'settings' } });
const deleting = (kind, podSpec, ...others) => ({
  base: named(kind),
  context: [workload('Deployment', {}, podSpec), ...others],
});
const fromSecret = (fields) => ({
  containers: [{ ...APP, envFrom: [{ secretRef: { name: 'settings', ...fields } }] }],
});
const projected = { volumes: [{ name: 'a', projected: { sources: [{ configMap: { name: 'settings' } }] } }] };

ruleTable('kubernetes/deleted-while-used', {
  valid: {
    'an optional reference': deleting('Secret', fromSecret({ optional: true })),
    'another kind of the same name': deleting('Secret', projected),
    'a Secret that is sealed instead': deleting('Secret', fromSecret(), named('SealedSecret', 'bitnami.com/v1alpha1')),
  },
  invalid: {
    'a Secret of variables': warning(deleting('Secret', fromSecret()), 'still used by Deployment cart'),
    'a pull secret': warning(deleting('Secret', { imagePullSecrets: [{ name: 'settings' }] })),
    'a projected ConfigMap': warning(deleting('ConfigMap', projected)),
    'a claim': warning(
      deleting('PersistentVolumeClaim', { volumes: [{ name: 'a', persistentVolumeClaim: { claimName: 'settings' } }] }),
    ),
  },
});
