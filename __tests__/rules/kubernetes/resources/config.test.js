import { expect, test } from '@jest/globals';
import { checkObjects, errorsOf, ruleTable } from '../../../support/check.js';
import { configMap, secret, storageClass } from './objects.js';

const half = 'x'.repeat(512 * 1024);
const serverSide = { apply: 'server-side' };

ruleTable('kubernetes/config-data', {
  valid: {
    'exactly 1 MiB once decoded': {
      head: secret({ data: { a: btoa(half) }, stringData: { b: half } }),
      config: serverSide,
    },
    'the names of members of Object': {
      head: configMap({ data: JSON.parse('{"__proto__": "a", "constructor": "b"}') }),
    },
  },
  invalid: {
    'a byte more': { head: configMap({ data: { a: half, b: `${half}x` } }), config: serverSide, path: 'data' },
    'a key where it is written': { head: secret({ stringData: { '..a': 'b' } }), path: 'stringData...a' },
    'a key in both maps': { head: configMap({ data: { a: '' }, binaryData: { a: '' } }), path: 'data.a' },
  },
});

ruleTable('kubernetes/secret-type', {
  valid: {
    'empty TLS keys in either map': {
      head: secret({ type: 'kubernetes.io/tls', data: { 'tls.crt': '' }, stringData: { 'tls.key': '' } }),
    },
    'a key that the live Secret keeps': {
      base: secret({ type: 'kubernetes.io/basic-auth', stringData: { password: 'a' } }),
      head: secret({ type: 'kubernetes.io/basic-auth', stringData: { note: 'b' } }),
    },
  },
  invalid: {
    'an empty SSH key': { head: secret({ type: 'kubernetes.io/ssh-auth', data: { 'ssh-privatekey': '' } }) },
    'a JSON list': {
      head: secret({ type: 'kubernetes.io/dockercfg', stringData: { '.dockercfg': '[]' } }),
      message: 'JSON object',
    },
    'a token of no account': { head: secret({ type: 'kubernetes.io/service-account-token' }) },
  },
});

ruleTable('kubernetes/empty-immutable-map', {
  valid: {
    'a new object': { head: storageClass({ parameters: {} }) },
    'a mutable Secret': { base: secret(), head: secret({ data: {} }) },
    'empty stringData': { base: secret({ immutable: true }), head: secret({ immutable: true, stringData: {} }) },
  },
  invalid: {
    'an update that keeps it': {
      base: storageClass({ parameters: {} }),
      head: storageClass({ parameters: {}, allowVolumeExpansion: true }),
    },
  },
});

test('shows no value of a Secret in the findings about it', async () => {
  const holding = (text) =>
    secret({ immutable: true, type: 'kubernetes.io/dockercfg', stringData: { '.dockercfg': text } });
  const result = await checkObjects({ base: holding('{"first-value":1}'), head: holding('second-value') });
  expect(
    errorsOf(result)
      .map(({ rule }) => rule)
      .sort(),
  ).toEqual(['kubernetes/immutable-field', 'kubernetes/secret-type']);
  for (const text of ['first-value', 'second-value', btoa('second-value')])
    expect(JSON.stringify(result)).not.toContain(text);
});
