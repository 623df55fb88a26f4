import { ruleTable } from '../../support/check.js';
import {
  blueGreen,
  CANARY,
  canary,
  deployment,
  onRollouts,
  podTemplate,
  referring,
  rollout,
  selector,
  template,
} from './objects.js';

const severity = 'warning';
const CONTAINER = 'spec.template.spec.containers[0]';

ruleTable('argo-rollouts/spec', {
  valid: {
    'zero counts': { head: rollout({ replicas: 0, revisionHistoryLimit: 0, minReadySeconds: 0 }) },
    'a wait just below the default deadline': { head: rollout({ minReadySeconds: 599 }) },
    'a wait as long as the deadline, on 0.3': { head: rollout({ minReadySeconds: 600 }), config: onRollouts('0.3.2') },
    'a negative wait, on 0.3': { head: rollout({ minReadySeconds: -1 }), config: onRollouts('0.3.2') },
    'a scale-down delay past the deadline': { head: blueGreen({ scaleDownDelaySeconds: 601 }) },
  },
  invalid: {
    'more replicas than can be scaled to': { head: rollout({ replicas: 2 ** 31 }), path: 'spec.replicas' },
    'negative replicas, which the API server refuses': {
      head: rollout({ replicas: -1 }),
      path: 'spec.replicas',
      message: 'API server refuses',
    },
    'a negative wait': { head: rollout({ minReadySeconds: -1 }), path: 'spec.minReadySeconds', message: 'InvalidSpec' },
    'a negative history': { head: rollout({ revisionHistoryLimit: -1 }), path: 'spec.revisionHistoryLimit' },
    'a deadline of 0': { head: rollout({ progressDeadlineSeconds: 0 }), path: 'spec.progressDeadlineSeconds' },
    'a wait as long as the default deadline': {
      head: rollout({ minReadySeconds: 600 }),
      path: 'spec.minReadySeconds',
      message: '600 by default',
    },
    'a deadline as long as the wait': {
      head: rollout({ minReadySeconds: 20, progressDeadlineSeconds: 20 }),
      path: 'spec.progressDeadlineSeconds',
    },
    'a deadline below the default scale-down delay, on 0.3': {
      head: blueGreen({}, { progressDeadlineSeconds: 29 }),
      config: onRollouts('0.3.2'),
      message: '30 by default',
    },
    'no template, on 0.3': {
      head: rollout({ template: undefined }),
      config: onRollouts('0.3.2'),
      path: 'spec.template',
    },
  },
});

const otherApp = { matchLabels: { app: 'basket' } };
const among = (...values) => ({ matchExpressions: [{ key: 'app', operator: 'In', values }] });

ruleTable('argo-rollouts/selector', {
  valid: {
    'an expression that holds': { head: rollout({ selector: among('basket', 'cart') }) },
    'none beside a Deployment': { head: referring(), context: deployment() },
    'an empty one beside a Deployment': { head: referring({}, { selector: {} }), context: deployment() },
    'a mismatch, on 0.3': { head: rollout({ selector: otherApp }), config: onRollouts('0.3.2') },
  },
  invalid: {
    'no selector': { head: rollout({ selector: undefined }), path: 'spec.selector' },
    'an empty one': { head: rollout({ selector: { matchLabels: {} } }), path: 'spec.selector', message: 'every pod' },
    'a mismatch': { head: rollout({ selector: otherApp }), message: 'basket' },
    'an expression without values': { head: rollout({ selector: among() }) },
    "a mismatch with the workload's labels": {
      head: referring({}, { selector: otherApp }),
      context: deployment(),
      path: 'spec.selector.matchLabels.app',
      message: 'Deployment "cart"',
    },
    'none beside a PodTemplate': {
      head: referring({ apiVersion: 'v1', kind: 'PodTemplate' }),
      context: podTemplate(),
      path: 'spec.selector',
    },
  },
});

const relabelled = rollout({ selector: otherApp, template: template({}, {}, otherApp.matchLabels) });

ruleTable('argo-rollouts/immutable-selector', {
  valid: {
    'a change before 1.9': { base: rollout(), head: relabelled, config: onRollouts('1.8') },
    'removing the whole selector': { base: referring({}, { selector }), head: referring(), context: deployment() },
    'adding the whole selector': { base: referring(), head: referring({}, { selector }), context: deployment() },
  },
  invalid: {
    'another label': { base: rollout(), head: relabelled, path: 'spec.selector.matchLabels.app' },
    'another order': {
      base: rollout({ selector: among('cart', 'basket') }),
      head: rollout({ selector: among('basket', 'cart') }),
    },
    'an empty list where there was none': {
      base: rollout(),
      head: rollout({ selector: { ...selector, matchExpressions: [] } }),
      path: 'spec.selector',
    },
  },
});

const withPod = (container, pod) => rollout({ template: template(container, pod) });
const privileged = { securityContext: { privileged: true } };

ruleTable('argo-rollouts/template', {
  valid: {
    'a privileged container': { head: withPod(privileged) },
    'a host port that hostNetwork would forbid, as the controller loses that field': {
      head: withPod({ ports: [{ containerPort: 80, hostPort: 81 }] }, { hostNetwork: true }),
    },
    'a bad name, on 0.3': { head: withPod({ name: 'Cart' }), config: onRollouts('0.3.2') },
    'a workload that is elsewhere': { head: referring() },
  },
  invalid: {
    'no template': { head: rollout({ template: undefined }), path: 'spec.template' },
    'no image': { head: withPod({ image: undefined }), path: `${CONTAINER}.image`, message: 'InvalidSpec' },
    'a pod that never restarts': {
      head: withPod({}, { restartPolicy: 'Never' }),
      path: 'spec.template.spec.restartPolicy',
    },
    'a variable that only a cluster allows': {
      head: withPod({ env: [{ name: '2FA', value: 'on' }] }),
      path: `${CONTAINER}.env[0].name`,
    },
    'bidirectional propagation, even if privileged': {
      head: withPod(
        { ...privileged, volumeMounts: [{ name: 'data', mountPath: '/data', mountPropagation: 'Bidirectional' }] },
        { volumes: [{ name: 'data', emptyDir: {} }] },
      ),
    },
    'a volume whose fields the controller loses': {
      head: withPod({}, { volumes: [{ name: 'data', glusterfs: { endpoints: 'gluster', path: 'data' } }] }),
      path: 'spec.template.spec.volumes[0].glusterfs',
    },
    'a fault in the workload, on the reference': {
      head: referring(),
      context: deployment({ template: template({ env: [{ name: '2FA', value: 'on' }] }) }),
      path: 'spec.workloadRef.name',
      message: 'env[0].name',
    },
  },
});

ruleTable('argo-rollouts/workload-ref', {
  valid: {
    'a Deployment': { head: referring(), context: deployment() },
    'a PodTemplate': {
      head: referring({ apiVersion: 'v1', kind: 'PodTemplate' }, { selector }),
      context: podTemplate(),
    },
    'an unlabelled template beside it': {
      head: referring({}, { template: { spec: template().spec } }),
      context: deployment(),
    },
  },
  invalid: {
    'another kind': { head: referring({ kind: 'StatefulSet' }), path: 'spec.workloadRef.kind' },
    'another group': { head: referring({ apiVersion: 'v1' }), path: 'spec.workloadRef.apiVersion' },
    'no name': { head: referring({ name: undefined }), path: 'spec.workloadRef.name' },
    'a labelled template beside it': { head: referring({}, { template: template() }), path: 'spec.template' },
    'a workload that is elsewhere': { head: referring(), path: 'spec.workloadRef.name', severity },
    'a workload that the change deletes': {
      base: [referring(), deployment()],
      head: referring(),
      message: 'this change deletes',
    },
  },
});

const preferred = (weight) => ({ preferredDuringSchedulingIgnoredDuringExecution: { weight } });
const required = { requiredDuringSchedulingIgnoredDuringExecution: {} };

ruleTable('argo-rollouts/strategy', {
  valid: {
    'an empty canary': { head: canary({}) },
    'the highest weight': { head: canary({ antiAffinity: preferred(100) }) },
    'required anti-affinity': { head: blueGreen({ antiAffinity: required }) },
  },
  invalid: {
    'no strategy': { head: rollout({ strategy: undefined }), path: 'spec.strategy' },
    'both strategies': { head: rollout({ strategy: { canary: {}, blueGreen: { activeService: 'cart' } } }) },
    'empty anti-affinity': { head: canary({ antiAffinity: {} }), path: `${CANARY}.antiAffinity` },
    'both kinds of anti-affinity': { head: blueGreen({ antiAffinity: { ...required, ...preferred(1) } }) },
    'a weight of 0': { head: canary({ antiAffinity: preferred(0) }), message: 'from 1 to 100' },
  },
});

const blankActive = blueGreen({ activeService: '', previewService: 'cart' });

ruleTable('argo-rollouts/blue-green', {
  valid: {
    'a blank active Service beside a preview': { head: blankActive },
    'as many delayed revisions as are kept': { head: blueGreen({ scaleDownDelayRevisionLimit: 10 }) },
  },
  invalid: {
    'one Service twice': { head: blueGreen({ previewService: 'cart' }), path: 'spec.strategy.blueGreen.activeService' },
    'two blank Services': { head: blueGreen({ activeService: '' }) },
    'a blank active Service, on 0.3': { head: blankActive, config: onRollouts('0.3.2') },
    'more delayed revisions than are kept': {
      head: blueGreen({ scaleDownDelayRevisionLimit: 3 }, { revisionHistoryLimit: 2 }),
      path: 'spec.strategy.blueGreen.scaleDownDelayRevisionLimit',
    },
  },
});

const surge = (maxSurge, maxUnavailable) => canary({ maxSurge, maxUnavailable });

ruleTable('argo-rollouts/surge', {
  valid: {
    'no surge beside the default': { head: surge(0) },
    'a negative count': { head: surge(-1, 0) },
    'more than 100%': { head: surge(0, '150%') },
    'no surge beside the default, on 0.3': { head: surge(0), config: onRollouts('0.3.2') },
  },
  invalid: {
    'two zeros': { head: surge(0, '0%'), path: `${CANARY}.maxSurge` },
    'text that reads as 0': { head: surge('-20%', 0) },
    'two percentages, on 0.3': { head: surge('25%', '25%'), config: onRollouts('0.3.2'), message: 'to a number.' },
    'no surge beside the old default of 0': { head: surge(0), config: onRollouts('0.10') },
  },
});

ruleTable('argo-rollouts/ignored-field', {
  valid: { 'a fraction of a CPU': { head: withPod({ resources: { limits: { cpu: 0.5 } } }) } },
  invalid: {
    'a malformed quantity': {
      head: withPod({ resources: { limits: { memory: '1GB' } } }),
      path: `${CONTAINER}.resources.limits.memory`,
      severity,
    },
    'an unknown key in a volume': {
      head: withPod({}, { volumes: [{ name: 'data', emptyDir: { size: '1Gi' } }] }),
      path: 'spec.template.spec.volumes[0].emptyDir.size',
      severity,
    },
    'any unknown key, on 0.3': {
      head: rollout({ replica: 2 }),
      config: onRollouts('0.3.2'),
      path: 'spec.replica',
      severity,
    },
  },
});
