import { ruleTable } from '../../support/check.js';
import {
  autoscaler,
  earlyAutoscaler,
  earlyRevision,
  onKnative,
  revision,
  route,
  scaled,
  service,
  SPEC,
} from './objects.js';

const severity = 'warning';
const KPA = 'kpa.autoscaling.knative.dev';
const HPA = 'hpa.autoscaling.knative.dev';
const scaling = (values) => service({ template: scaled(values) });
const withAutoscaler = (values) => ({ knative: { 'config-autoscaler': values } });
const withDefaults = (values) => ({ knative: { 'config-defaults': values } });
const earlyScaling = (values) => earlyAutoscaler({ metadata: scaled(values) });

/** Cases of one annotation each, from `key: value`. */
const each = (...lines) =>
  Object.fromEntries(
    lines.map((line) => {
      const [key, value] = line.split(': ');
      return [line, { head: scaling({ [key]: value }), message: `/${key}` }];
    }),
  );

ruleTable('knative/autoscaling', {
  valid: {
    ...each('min-scale: +1', 'target: 0.01', 'target-burst-capacity: -1', 'window: 1h', 'scale-down-delay: 0'),
    ...each('metric: rps', 'class: keda.example.com', 'scale-to-zero-pod-retention-period: 1500ms', 'unknown: x'),
    'a null, which client-side apply drops': { head: scaling({ window: null }), config: { apply: 'client-side' } },
    'no maximum': { head: scaling({ 'min-scale': '5', 'max-scale': '0' }) },
    'a bad alias beside the dashed key': { head: scaling({ 'min-scale': '1', minScale: 'x' }) },
    'any metric of the HPA': { head: scaling({ class: HPA, metric: 'queue-length' }) },
    'cpu where the HPA is the default': {
      head: scaling({ metric: 'cpu' }),
      config: withAutoscaler({ 'pod-autoscaler-class': HPA }),
    },
    'no first pod where that is allowed': {
      head: scaling({ 'initial-scale': '0' }),
      config: withAutoscaler({ 'allow-zero-initial-scale': true }),
    },
    'any metric of a foreign class in 0.5': { head: earlyScaling({ class: 'keda.example.com', metric: 'x' }) },
  },
  invalid: {
    ...each('min-scale: -1', 'minScale: 1.5', 'max-scale: 2147483648', 'initial-scale: x', 'activation-scale: 1'),
    ...each('target: 0', 'target-utilization-percentage: 101', 'panic-window-percentage: 0.5'),
    ...each('panic-threshold-percentage: 100', 'target-burst-capacity: -2', 'class: keda.autoscaling.knative.dev'),
    ...each('window: 60', 'window: 5s', 'window: 6500ms', 'scale-down-delay: 2h'),
    'a null, which server-side apply keeps': { head: scaling({ window: null }), config: { apply: 'server-side' } },
    'a minimum above the maximum': {
      head: scaling({ minScale: '5', 'max-scale': '3' }),
      message: 'minimum scale of 5',
    },
    'activation above the maximum': { head: scaling({ 'activation-scale': '4', 'max-scale': '3' }), message: 'above' },
    'activation below the minimum': { head: scaling({ 'activation-scale': '2', 'min-scale': '3' }), message: 'below' },
    'cpu with the KPA': { head: scaling({ class: KPA, metric: 'cpu' }), message: 'concurrency or rps' },
    'an unknown algorithm': {
      head: scaling({ class: KPA, 'metric-aggregation-algorithm': 'mean' }),
      message: 'linear',
    },
    'cpu with no class': { head: scaling({ metric: 'cpu' }), severity, message: 'pod-autoscaler-class' },
    'no first pod': { head: scaling({ 'initial-scale': '0' }), severity, message: 'allow-zero-initial-scale' },
    "a maximum above the cluster's": {
      head: scaling({ 'max-scale': '11' }),
      config: withAutoscaler({ 'max-scale-limit': 10 }),
      message: 'from 1 to 10',
    },
    'a bad value on a Revision': { head: revision({ metadata: scaled({ 'min-scale': 'two' }) }), message: '"two"' },
    'a minimum of 0 in 0.5': { head: earlyScaling({ minScale: '0' }), message: 'from 1' },
    'rps in 0.5': { head: earlyScaling({ metric: 'rps' }), message: 'takes concurrency' },
    'memory with the HPA in 0.5': { head: earlyScaling({ class: HPA, metric: 'memory' }), message: 'takes cpu' },
  },
});

const minimum = scaled({ minScale: '1' });

ruleTable('knative/misplaced-autoscaling', {
  valid: {
    'the template': { head: service({ template: minimum }) },
    'the Service before 0.18': { head: service({ metadata: minimum }), config: onKnative('0.17') },
  },
  invalid: {
    'the Service': { head: service({ metadata: minimum }), message: 'on the Service itself' },
    'a Route': { head: route([{ revisionName: 'cart-v1', percent: 100 }], minimum), message: 'on the Route itself' },
  },
});

const model = (concurrencyModel, containerConcurrency) => earlyRevision({ concurrencyModel, containerConcurrency });

ruleTable('knative/concurrency', {
  valid: {
    'the default ceiling': { head: service({ containerConcurrency: 1000 }) },
    'a raised ceiling': {
      head: service({ containerConcurrency: 2000 }),
      config: withDefaults({ 'container-concurrency-max-limit': 2000 }),
    },
    'Single with 0, which becomes 1': { head: model('Single', 0) },
  },
  invalid: {
    'a negative number': { head: autoscaler({ containerConcurrency: -1 }), path: 'spec.containerConcurrency' },
    'more than the default ceiling': {
      head: service({ containerConcurrency: 1001 }),
      severity,
      message: 'container-concurrency-max-limit',
    },
    'more than the fixed ceiling of 0.5': { head: model(undefined, 1001), config: onKnative('0.5'), message: '1000' },
    'no limit where the cluster wants one': {
      head: service({ containerConcurrency: 0 }),
      config: withDefaults({ 'allow-container-concurrency-zero': false, 'container-concurrency': 10 }),
      path: `${SPEC}.containerConcurrency`,
    },
    'Multi with 1': { head: model('Multi', 1), message: 'means 0' },
    'Single with 2': {
      head: earlyAutoscaler({ concurrencyModel: 'Single', containerConcurrency: 2 }),
      message: 'means 1',
    },
    'an unknown model': { head: model('single'), path: 'spec.concurrencyModel' },
  },
});

const slow = service({ timeoutSeconds: 601 });

ruleTable('knative/timeout', {
  valid: {
    'zero, for the default': { head: service({ timeoutSeconds: 0 }) },
    'a raised ceiling': { head: slow, config: withDefaults({ 'max-revision-timeout-seconds': 900 }) },
  },
  invalid: {
    'a negative timeout': { head: service({ timeoutSeconds: -1 }), path: `${SPEC}.timeoutSeconds` },
    'more than the default ceiling': { head: slow, severity, message: 'max-revision-timeout-seconds' },
    'more than a known ceiling': { head: slow, config: withDefaults({}), message: 'at most 600' },
    'more than the fixed ceiling of 0.5': { head: earlyRevision({ timeoutSeconds: 601 }), config: onKnative('0.5') },
  },
});

const target = (members) => ({ scaleTargetRef: { ...autoscaler().spec.scaleTargetRef, ...members } });

ruleTable('knative/autoscaler-spec', {
  valid: {
    'a whole spec': { head: autoscaler() },
    'no protocol and any target name in 0.5': {
      head: earlyAutoscaler({ protocolType: undefined, ...target({ name: 'a.b' }) }),
    },
  },
  invalid: {
    'no target': { head: autoscaler({ scaleTargetRef: undefined }), path: 'spec.scaleTargetRef' },
    'a target without a kind': { head: earlyAutoscaler(target({ kind: '' })), path: 'spec.scaleTargetRef.kind' },
    'a target name with a dot': { head: autoscaler(target({ name: 'a.b' })), path: 'spec.scaleTargetRef.name' },
    'no protocol': { head: autoscaler({ protocolType: undefined }), path: 'spec.protocolType' },
    'an unknown protocol': { head: earlyAutoscaler({ protocolType: 'grpc' }), path: 'spec.protocolType' },
    'no service name in 0.5': { head: autoscaler(), config: onKnative('0.5'), path: 'spec.serviceName' },
  },
});
