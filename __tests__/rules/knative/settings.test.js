import { expect, test } from '@jest/globals';
import { checkObjects } from '../../support/check.js';
import { service, withFeatures } from './objects.js';

const FLAG = 'kubernetes.podspec-nodeselector';
const head = service({ nodeSelector: { pool: 'burst' } });

const configMap = (name, data, metadata = { namespace: 'knative-serving' }) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});
const features = (value, metadata) => configMap('config-features', { [FLAG]: value }, metadata);
const operator = (config) => ({
  apiVersion: 'operator.knative.dev/v1beta1',
  kind: 'KnativeServing',
  metadata: { name: 'knative-serving', namespace: 'knative-serving' },
  spec: { config },
});
const stating = (...objects) => ({
  files: Object.fromEntries(objects.map((object, index) => [`cluster-${index}/knative.yaml`, object])),
});

async function severityOf(rule, setup) {
  const { findings } = await checkObjects(setup);
  return findings.find((finding) => finding.rule === rule)?.severity ?? 'nothing';
}

test.each([
  ['nowhere', 'warning', {}],
  ['on in the configuration', 'nothing', { config: withFeatures({ [FLAG]: 'enabled' }) }],
  ['left out of the configuration', 'error', { config: withFeatures({}) }],
  ['nowhere, beside another config map', 'warning', { config: { knative: { 'config-defaults': {} } } }],
  [
    'off in the configuration, whatever the repository says',
    'error',
    { config: withFeatures({}), ...stating(features('enabled')) },
  ],
  ['on in the config map', 'nothing', stating(features('Enabled'))],
  ['on in a config map with no namespace', 'nothing', stating(features('enabled', {}))],
  ['off in the config map', 'error', stating(features('disabled'))],
  [
    'only in the example of the config map',
    'error',
    stating(configMap('config-features', { _example: `${FLAG}: enabled` })),
  ],
  [
    "nowhere, beside Eventing's config map",
    'warning',
    stating(configMap('config-features', {}, { namespace: 'knative-eventing' })),
  ],
  ['differently for two clusters', 'warning', stating(features('enabled'), features('disabled'))],
  ['as a variable', 'warning', stating(features('${NODE_SELECTOR}'))],
  ['off, but also in some values', 'warning', stating(features('disabled'), `features:\n  ${FLAG}: enabled\n`)],
  [
    'off in a file that is ignored',
    'warning',
    { config: { ignore: ['cluster-0/**'] }, ...stating(features('disabled')) },
  ],
  ['on for the operator', 'nothing', stating(operator({ features: { [FLAG]: 'enabled' } }))],
  [
    "left out of the operator's section",
    'error',
    stating(operator({ 'config-features': { 'multi-container': 'enabled' } })),
  ],
  ['nowhere, as the operator has no such section', 'warning', stating(operator({}))],
])('a flag that is stated %s gives %s', async (_, severity, setup) => {
  expect(await severityOf('knative/feature-flag', { head, ...setup })).toBe(severity);
});

test('a flag counts as the change leaves it', async () => {
  const setup = { base: features('disabled'), head: [features('enabled'), head] };
  expect(await severityOf('knative/feature-flag', setup)).toBe('nothing');
});

test.each([
  ['900', 'nothing'],
  ['800', 'error'],
])('a timeout of 900 under a ceiling of %s in config-defaults gives %s', async (ceiling, severity) => {
  const defaults = configMap('config-defaults', { 'max-revision-timeout-seconds': ceiling });
  expect(await severityOf('knative/timeout', { head: service({ timeoutSeconds: 900 }), ...stating(defaults) })).toBe(
    severity,
  );
});

test.each([
  ['60', 'nothing'],
  ['300', 'error'],
])('spelling out a timeout of 60 under a kept name, where the default is %s, gives %s', async (seconds, severity) => {
  const container = { name: 'web', readinessProbe: { tcpSocket: {}, successThreshold: 1 } };
  const named = (timeoutSeconds) => service({ template: { name: 'cart-v1' }, container, timeoutSeconds });
  const defaults = configMap('config-defaults', { 'revision-timeout-seconds': seconds });
  expect(await severityOf('knative/revision-name-kept', { base: named(), head: named(60), ...stating(defaults) })).toBe(
    severity,
  );
});
