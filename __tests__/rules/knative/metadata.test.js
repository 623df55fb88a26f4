import { ruleTable } from '../../support/check.js';
import { alpha, annotated, configuration, earlyRevision, earlySpec, onKnative, revision, service } from './objects.js';

const severity = 'warning';
const NAME = 'spec.template.metadata.name';
const named = (name) => service({ template: { name } });
const own = (values) => annotated('serving.knative.dev', values);
const labelled = (values) => ({ labels: own(values).annotations });

ruleTable('knative/revision-name', {
  valid: {
    "the Service's name as the prefix": { head: named('cart-v2') },
    'a prefix that ends in a dash': { head: service({ template: { generateName: 'cart-' } }) },
  },
  invalid: {
    "the Service's own name": { head: named('cart'), path: NAME, message: 'must start with' },
    'a dot': { head: named('cart-1.0'), path: NAME, message: 'DNS label' },
    'a bad prefix': {
      head: service({ template: { generateName: 'Cart-' } }),
      path: 'spec.template.metadata.generateName',
    },
    'any name in 0.5': {
      head: alpha('Configuration', { revisionTemplate: { metadata: { name: 'cart-v2' }, spec: earlySpec() } }),
      config: onKnative('0.5'),
      path: 'spec.revisionTemplate.metadata.name',
    },
  },
});

const ownerReferences = [{ apiVersion: 'serving.knative.dev/v1', kind: 'Service', name: 'cart', uid: '1' }];

ruleTable('knative/reserved-metadata', {
  valid: {
    'a label with its owner': {
      head: configuration({ metadata: { ...labelled({ service: 'cart' }), ownerReferences } }),
    },
    'an unknown key today': { head: service({ metadata: own({ team: 'shop' }) }) },
  },
  invalid: {
    'a label with another owner': {
      head: configuration({ metadata: { ...labelled({ service: 'shop' }), ownerReferences } }),
      message: 'no owner reference names that Service',
    },
    'a Revision without its Configuration': {
      head: revision({ metadata: labelled({ configuration: 'cart' }) }),
      message: 'no owner reference names that Configuration',
    },
    'an unknown annotation up to 0.21': {
      head: service({ metadata: own({ team: 'shop' }) }),
      config: onKnative('0.21'),
    },
    'an unknown label up to 0.20': {
      head: service({ metadata: labelled({ team: 'shop' }) }),
      config: onKnative('0.20'),
    },
    'an unknown visibility up to 1.0': {
      head: service({ metadata: { labels: { 'networking.knative.dev/visibility': 'public' } } }),
      config: onKnative('1.0'),
      message: 'cluster-local',
    },
  },
});

const rollingOut = (duration) => service({ metadata: own({ 'rollout-duration': duration }) });
const queue = (values) => service({ template: annotated('queue.sidecar.serving.knative.dev', values) });
const misspelt = annotated('networking.knative.dev', { 'ingres-class': 'kourier' });

ruleTable('knative/annotation', {
  valid: {
    'whole seconds': { head: rollingOut('1.5m') },
    'an empty duration': { head: rollingOut('') },
    'a quantity': { head: queue({ 'cpu-resource-limit': '100m' }) },
    'an unknown networking key on the Service': { head: service({ metadata: misspelt }) },
  },
  invalid: {
    'a duration without a unit': { head: rollingOut('380'), message: 'with its unit' },
    'a part of a second': { head: rollingOut('1500ms'), message: 'whole number of seconds' },
    'a negative deadline': { head: service({ template: own({ 'progress-deadline': '-5s' }) }), message: 'at least 0s' },
    'a word for a quantity': { head: queue({ 'cpu-resource-limit': 'half' }), message: 'quantity' },
    'a percentage of 0': { head: queue({ resourcePercentage: '0' }), message: 'from 0.1 to 100' },
    'an unknown networking key on the template': {
      head: service({ template: misspelt }),
      message: 'Did you mean networking.knative.dev/ingress-class?',
    },
  },
});

const byCreator = service({ metadata: own({ creator: 'ci' }) });
const withTeam = service({ metadata: { annotations: { team: 'shop' } } });

ruleTable('knative/author-annotation', {
  valid: {
    'a creator on a create': { head: byCreator },
    'one annotation in place of another': {
      base: withTeam,
      head: service({ metadata: { annotations: { tier: 'web' } } }),
    },
    'no annotation left, client-side': { base: withTeam, head: service({}), config: { apply: 'client-side' } },
    'a creator on an object with an owner': {
      base: configuration({ metadata: { ownerReferences } }),
      head: configuration({ metadata: { ...own({ creator: 'ci' }), ownerReferences } }),
    },
  },
  invalid: {
    'a creator that is added': { base: service(), head: byCreator, severity, message: 'who created' },
    'a creator that is removed': { base: byCreator, head: service(), severity, message: 'is removed' },
    'the last annotation removed': { base: withTeam, head: service(), severity, path: 'metadata.annotations' },
    'a modifier that changes': {
      base: service(),
      head: service({ metadata: own({ lastModifier: 'ci' }) }),
      severity,
      message: 'who last changed',
    },
  },
});

ruleTable('knative/unreadable-bookkeeping', {
  valid: {
    'whole numbers': {
      head: earlyRevision({ metadata: own({ lastPinned: '1541000000', configurationGeneration: '3' }) }),
    },
    'a lastPinned that nothing reads today': { head: revision({ metadata: own({ lastPinned: 'yesterday' }) }) },
  },
  invalid: {
    'a word for a time': {
      head: earlyRevision({ metadata: own({ lastPinned: 'yesterday' }) }),
      severity,
      message: 'Unix',
    },
    'a word for a generation': {
      head: revision({ metadata: labelled({ configurationGeneration: 'three' }) }),
      severity,
      message: 'not a whole number',
    },
  },
});
