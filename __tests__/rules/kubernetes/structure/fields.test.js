import { expect, test } from '@jest/globals';
import { CONTAINER, deployment, object } from '../../../schema/objects.js';
import { checkObjects, ruleTable } from '../../../support/check.js';

const on = (kubernetes) => ({ versions: { kubernetes } });
const secret = (data) => object('v1', 'Secret', { data });
const lease = (spec) => object('coordination.k8s.io/v1', 'Lease', { spec });
const overridden = deployment({ pod: { hostnameOverride: 'cart' } });
const claimSource = deployment({ pod: { resourceClaims: [{ name: 'gpu', source: { resourceClaimName: 'gpu' } }] } });

ruleTable('kubernetes/unknown-field', {
  valid: {
    'a field in the release that brought it': { head: overridden, config: on('1.34') },
    'any key of a map': { head: object('v1', 'ConfigMap', { data: { constructor: 'a' } }) },
    'an exported status': { head: { ...deployment(), status: { replicas: 1 } } },
  },
  invalid: {
    'a misspelt field': {
      head: deployment({ spec: { replica: 2 } }),
      path: 'spec.replica',
      message: 'Did you mean "replicas"?',
    },
    'a field in the wrong case': {
      head: deployment({ container: { ImagePullPolicy: 'Always' } }),
      message: '"imagePullPolicy"',
    },
    'a field of the pod in a container': {
      head: deployment({ container: { hostNetwork: true } }),
      path: `${CONTAINER}.hostNetwork`,
      message: 'one level up, in spec.template.spec.',
    },
    'a field of a container in the pod': {
      head: deployment({ pod: { env: [] } }),
      message: 'one level down, in an item of spec.template.spec.containers.',
    },
    'a field of the pod in the Deployment': {
      head: deployment({ spec: { volumes: [] } }),
      message: 'further down, in spec.template.spec.',
    },
    'data under metadata': {
      head: object('v1', 'ConfigMap', { metadata: { name: 'cart', data: {} } }),
      message: 'at the top of the manifest',
    },
    'a name that every JavaScript object has': {
      head: deployment({ spec: { constructor: 1 } }),
      path: 'spec.constructor',
    },
    'a field of a later release': { head: overridden, config: on('1.33'), message: 'it came with 1.34' },
    'a field of an earlier release': { head: claimSource, config: on('1.31'), message: '1.30 was the last' },
    'any field as a warning in a release that is newer than ours': {
      head: deployment({ spec: { novelty: 1 } }),
      config: on('1.40'),
      severity: 'warning',
      message: 'checked as 1.34',
    },
  },
});

ruleTable('kubernetes/wrong-type', {
  valid: {
    'null for any field': { head: deployment({ spec: { replicas: null, strategy: null }, container: { env: null } }) },
    'a number as a quantity': { head: deployment({ container: { resources: { limits: { cpu: 0.5 } } } }) },
    'either type of port': { head: deployment({ container: { livenessProbe: { tcpSocket: { port: 'http' } } } }) },
  },
  invalid: {
    'a number as text': {
      head: deployment({ container: { env: [{ name: 'PORT', value: 80 }] } }),
      path: `${CONTAINER}.env[0].value`,
      message: 'Put it in quotes',
    },
    'text as a number': { head: deployment({ spec: { replicas: '2' } }), message: 'Remove the quotes' },
    'a fraction': { head: deployment({ spec: { replicas: 1.5 } }), message: 'a whole number' },
    'text as a list': { head: deployment({ container: { command: 'run' } }), message: 'must be a list' },
    'a value under a key with a slash and a tilde': {
      head: object('v1', 'ConfigMap', { metadata: { name: 'cart', annotations: { 'a/~1': true } } }),
      path: 'metadata.annotations.a/~1',
    },
  },
});

ruleTable('kubernetes/wrong-format', {
  valid: {
    'base64 over several lines': { head: secret({ key: 'aGVs\nbG8=\n' }) },
    'the largest 32-bit number': { head: deployment({ spec: { revisionHistoryLimit: 2 ** 31 - 1 } }) },
    'a time with microseconds': { head: lease({ renewTime: '2024-02-29T12:00:00.000000+01:00' }) },
  },
  invalid: {
    'base64 without its padding': { head: secret({ key: 'aGVsbG8' }), path: 'data.key', message: 'stringData' },
    'a quantity in MB': { head: deployment({ container: { resources: { limits: { memory: '5MB' } } } }) },
    'a day that does not exist': { head: lease({ renewTime: '2025-02-29T12:00:00.000000Z' }) },
    'a time without microseconds': { head: lease({ renewTime: '2025-01-31T12:00:00Z' }) },
    'too large a number': { head: lease({ leaseTransitions: 2 ** 32 + 1 }), config: { apply: 'client-side' } },
  },
});

ruleTable('kubernetes/truncated-number', {
  invalid: {
    'too large a number': {
      head: lease({ leaseTransitions: 2 ** 32 + 1 }),
      config: { apply: 'server-side' },
      severity: 'warning',
    },
    'one in a client-side update': {
      base: lease({}),
      head: lease({ leaseTransitions: 2 ** 32 + 1 }),
      config: { apply: 'client-side' },
      severity: 'warning',
    },
  },
});

test.each([
  [{ data: { key: 'hunter2!' } }],
  [{ data: { key: 271828 } }],
  [{ data: 'hunter2' }],
  [{ stringData: { key: 271828 } }],
  [{ stringdata: { key: 'hunter2' } }],
])('reports a Secret with %j and shows no value', async (fields) => {
  const result = await checkObjects({ head: object('v1', 'Secret', fields) });
  expect(result.summary.errors).toBeGreaterThan(0);
  expect(JSON.stringify(result)).not.toMatch(/hunter2|271828/);
});

test.each([
  ['data:\n  port: 0x50\n', '  port: "0x50"'],
  ['imutable: true\n', 'immutable: true'],
  ['immutable: "true"\n', 'immutable: true'],
])('suggests the edit for %j', async (fields, text) => {
  const { findings } = await checkObjects({
    head: `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: cart\n${fields}`,
  });
  expect(findings.map(({ suggestion }) => suggestion?.text.replaceAll("'", '"'))).toEqual([text]);
});
