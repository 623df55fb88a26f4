import { ruleTable } from '../../support/check.js';
import { specMaker } from '../kubernetes/resources/objects.js';
import {
  analysisTemplate,
  blueGreen,
  CANARY,
  canary,
  clusterTemplate,
  metric,
  onRollouts,
  selector,
  template,
} from './objects.js';

const severity = 'warning';
const REFERENCE = `${CANARY}.steps[0].analysis.templates[0].templateName`;

const naming = (...names) => names.map((templateName) => ({ templateName }));
const analysis = (fields) => ({ templates: naming('cart'), ...fields });
const inStep = (fields) => canary({ steps: [{ analysis: analysis(fields) }] });
const inBackground = (fields) => canary({ analysis: analysis(fields) });
const measuring = (fields, args) => analysisTemplate({ metrics: [metric(fields)], args });
const second = (spec) => analysisTemplate({ metrics: [metric({ name: 'latency' })], ...spec }, { name: 'second' });
const ofBoth = { templates: naming('cart', 'second') };
const host = (fields) => [{ name: 'host', ...fields }];
const from = (fieldPath) => host({ valueFrom: { fieldRef: { fieldPath } } });
const endless = measuring({ interval: '1m' });
const countFromArgument = (fields) => measuring({ interval: '1m', count: '{{ args.host }}' }, host(fields));

ruleTable('argo-rollouts/analysis', {
  valid: {
    'a single measurement': { head: inStep(), context: analysisTemplate() },
    'a template of the cluster': {
      head: inStep({ templates: [{ templateName: 'cart', clusterScope: true }] }),
      context: clusterTemplate(),
    },
    'one template twice': { head: inStep({ templates: naming('cart', 'cart') }), context: analysisTemplate() },
    'an endless metric in the background': { head: inBackground(), context: endless },
    'a count from an argument with a default': { head: inStep(), context: countFromArgument({ value: '3' }) },
    'an argument from the Rollout': { head: inStep({ args: host({ value: 'a' }) }), context: measuring({}, host()) },
    'an argument from the other template': {
      head: inStep(ofBoth),
      context: [measuring({}, host()), second({ args: host({ value: 'a' }) })],
    },
    'an argument that no template takes': { head: inStep({ args: host({ value: 'a' }) }), context: analysisTemplate() },
  },
  invalid: {
    'a template that is elsewhere': { head: inStep(), path: REFERENCE, severity },
    'a template of the cluster, named without clusterScope': {
      head: inStep(),
      context: clusterTemplate(),
      path: REFERENCE,
      severity,
    },
    'an endless metric in a step': { head: inStep(), context: endless, path: REFERENCE, message: 'never ends' },
    'an endless metric before a promotion': {
      head: blueGreen({ prePromotionAnalysis: analysis() }),
      context: endless,
      message: 'never ends',
    },
    'an endless metric in an included template': {
      head: inStep({ templates: naming('second') }),
      context: [second({ templates: naming('cart') }), endless],
      path: REFERENCE,
    },
    'a count from an argument without a default': {
      head: inStep({ args: host({ value: '3' }) }),
      context: countFromArgument(),
      message: 'never ends',
    },
    'an argument without a value': { head: inStep(), context: measuring({}, host()), message: 'gets no value' },
    'an argument from the other template, in the background': {
      head: inBackground(ofBoth),
      context: [measuring({}, host()), second({ args: host({ value: 'a' }) })],
      message: 'gets no value',
    },
    'an argument with two values': {
      head: inStep(ofBoth),
      context: [measuring({}, host({ value: 'a' })), second({ args: host({ value: 'b' }) })],
      message: 'elsewhere in this analysis',
    },
    'value beside valueFrom': {
      head: inStep(),
      context: measuring({}, host({ value: 'a', valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } })),
      message: 'together with value',
    },
    'an undeclared argument': {
      head: inStep(),
      context: measuring({ successCondition: 'result < {{args.most}}' }),
      message: 'successCondition',
    },
    'a placeholder that is not closed': {
      head: inStep(),
      context: measuring({ successCondition: '{{args.host' }, host({ value: 'a' })),
      message: 'successCondition',
    },
    'one metric in two templates': {
      head: inStep(ofBoth),
      context: [analysisTemplate(), second({ metrics: [metric()] })],
      message: 'repeats "errors"',
    },
    'one dry run in the step and the template': {
      head: inStep({ dryRun: [{ metricName: 'errors' }] }),
      context: analysisTemplate({ dryRun: [{ metricName: 'errors' }] }),
      path: `${CANARY}.steps[0].analysis.dryRun[0].metricName`,
    },
    'a template that includes itself': {
      head: inStep(),
      context: analysisTemplate({ templates: naming('cart') }),
      message: 'include itself',
    },
    'an unreadable path for a needed argument': {
      head: inBackground({ args: from('metadata.labels.app') }),
      context: measuring({}, host()),
      path: `${CANARY}.analysis.args[0].valueFrom.fieldRef.fieldPath`,
    },
    'an unreadable path for a spare argument': {
      head: inBackground({ args: from('metadata.labels.app') }),
      context: analysisTemplate(),
      severity,
    },
    'changing the template of an untouched Rollout': { context: inStep(), base: analysisTemplate(), head: endless },
    'deleting the template of an untouched Rollout': {
      context: inStep(),
      base: analysisTemplate(),
      message: 'this change deletes',
    },
  },
});

const reading = (path) => inStep({ args: from(path) });
const experimentStep = (fields) =>
  canary({ steps: [{ experiment: { templates: [{ name: 'next', specRef: 'canary' }], ...fields } }] });

ruleTable('argo-rollouts/analysis-field-ref', {
  valid: {
    'the name': { head: reading('metadata.name') },
    'a label': { head: reading("metadata.labels['example.com/app']") },
    'an annotation with capitals in its prefix': { head: reading("metadata.annotations['Example.com/app']") },
    'a path outside the metadata': { head: reading('status.alb.canaryTargetGroup.name') },
  },
  invalid: {
    'a label after a dot': {
      head: reading('metadata.labels.app'),
      path: `${CANARY}.steps[0].analysis.args[0].valueFrom.fieldRef.fieldPath`,
    },
    'a malformed key': { head: reading("metadata.labels['a b']") },
    'a path outside the metadata, before 1.2': { head: reading('status.stableRS'), config: onRollouts('1.1') },
    'an argument of an experiment': {
      head: experimentStep({ analyses: [{ name: 'a', templateName: 'cart', args: from('metadata.generation') }] }),
    },
  },
});

const faulty = (fields, field) => ({ head: measuring(fields), path: `spec.metrics[0].${field}`, severity });

ruleTable('argo-rollouts/metric', {
  valid: {
    'limits that fit the count': {
      head: measuring({ count: 3, interval: '1m', failureLimit: 1, consecutiveSuccessLimit: 2 }),
    },
    'no failure limit beside a success limit': { head: measuring({ failureLimit: -1, consecutiveSuccessLimit: 2 }) },
    'values from arguments': { head: measuring({ count: '{{args.host}}', interval: '{{args.host}}' }, host()) },
    'a plugin': { head: measuring({ provider: { plugin: { 'example/metrics': {} } } }) },
  },
  invalid: {
    'several measurements without an interval': faulty({ count: 2 }, 'interval'),
    'an interval without a unit': faulty({ interval: '60' }, 'interval'),
    'a delay in days': faulty({ initialDelay: '1d' }, 'initialDelay'),
    'a count below its limits': faulty({ count: 1, failureLimit: 2 }, 'count'),
    'a negative limit': faulty({ inconclusiveLimit: -1 }, 'inconclusiveLimit'),
    'no limit at all': faulty({ failureLimit: -1 }, 'failureLimit'),
    'no provider': faulty({ provider: {} }, 'provider'),
    'two providers': faulty({ provider: { prometheus: {}, graphite: {} } }, 'provider'),
    'one name twice': { head: clusterTemplate({ metrics: [metric(), metric()] }), severity },
  },
});

const side = (fields) => ({ name: 'baseline', selector, template: template(), ...fields });
const experiment = specMaker('argoproj.io/v1alpha1 Experiment', { templates: [side()] });
const withSide = (fields) => experiment({ templates: [side(fields)] });

ruleTable('argo-rollouts/experiment', {
  valid: { 'a wait as long as the deadline': { head: withSide({ minReadySeconds: 600 }) } },
  invalid: {
    'a blank name': { head: withSide({ name: '' }), path: 'spec.templates[0].name' },
    'one name twice': { head: experiment({ templates: [side(), side()] }), path: 'spec.templates[1].name' },
    'an empty selector': { head: withSide({ selector: {} }), path: 'spec.templates[0].selector' },
    'a wait past the deadline': { head: withSide({ minReadySeconds: 601 }), path: 'spec.templates[0].minReadySeconds' },
  },
});

const analysed = experiment({ duration: '1h', analyses: [{ name: 'a', templateName: 'cart' }] });

ruleTable('argo-rollouts/experiment-run', {
  valid: {
    'an Experiment with its template': { head: analysed, context: analysisTemplate() },
    'a step': { head: experimentStep() },
  },
  invalid: {
    'a duration in days': { head: experiment({ duration: '1d' }), path: 'spec.duration', severity },
    'a pod without an image': {
      head: withSide({ template: template({ image: undefined }) }),
      path: 'spec.templates[0].template.spec.containers[0].image',
      severity,
    },
    'a selector that misses the pods': { head: withSide({ selector: { matchLabels: { app: 'basket' } } }), severity },
    'an unknown specRef': {
      head: experimentStep({ templates: [{ name: 'next', specRef: 'preview' }] }),
      message: 'stable or canary',
      severity,
    },
    'deleting the template of an untouched Experiment': {
      context: analysed,
      base: analysisTemplate(),
      message: 'this change deletes',
      severity,
    },
  },
});
