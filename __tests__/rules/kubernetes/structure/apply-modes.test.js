import { CONTAINER, deployment, object, service } from '../../../schema/objects.js';
import { ruleTable } from '../../../support/check.js';

const client = { apply: 'client-side' };
const server = { apply: 'server-side' };
const udp = { name: 'dns', port: 53, protocol: 'UDP' };
const tcp = { name: 'dns-tcp', port: 53 };
const metrics = { name: 'metrics', port: 9153 };
const withEnv = (...names) =>
  deployment({ container: { env: names.map((name, index) => ({ name, value: `${index}` })) } });
const withVariables = (...env) => deployment({ container: { env } });
const [first, second] = ['1', '2'].map((value) => ({ name: 'A', value }));
const blank = { name: 'B', value: '' };
const from = (valueFrom) => ({ name: 'A', valueFrom });
const withMetadata = (metadata) => object('v1', 'ConfigMap', { metadata: { name: 'cart', ...metadata } });
const holding = (value) => ({ ...withMetadata({ namespace: 'default' }), data: { value } });

ruleTable('kubernetes/list-keys', {
  valid: {
    'one port number with two protocols': { head: service([udp, tcp]), config: server },
    'a duplicate under client-side apply': { head: withEnv('A', 'A'), config: client },
  },
  invalid: {
    'a duplicate': {
      head: withEnv('A', 'B', 'A'),
      config: server,
      path: `${CONTAINER}.env[2].name`,
      message: 'as env[0]',
    },
    'a duplicate as a warning where the mode is not known': { head: withEnv('A', 'A'), severity: 'warning' },
    'a key that equals the default of another': { head: service([tcp, { ...udp, protocol: 'TCP' }]), config: server },
    'a duplicate in a set': {
      head: withMetadata({ finalizers: ['a.io/b', 'a.io/b'] }),
      config: server,
      path: 'metadata.finalizers[1]',
    },
    'an item without its key': {
      head: object('v1', 'ServiceAccount', { secrets: [{}] }),
      config: server,
      message: 'has no name',
    },
  },
});

ruleTable('kubernetes/managed-fields', {
  valid: { 'them under client-side apply': { head: withMetadata({ managedFields: [] }), config: client } },
  invalid: { 'them under server-side apply': { head: withMetadata({ managedFields: [] }), config: server } },
});

ruleTable('kubernetes/unmergeable-list', {
  valid: {
    'duplicates next to each other': { base: withEnv('X'), head: withEnv('X', 'A', 'A', 'B'), config: client },
    'duplicates that stay as they are': {
      base: withEnv('A', 'B', 'A'),
      head: withEnv('A', 'B', 'A', 'C'),
      config: client,
    },
    'duplicates that stay in a long list with the same keys': {
      base: withEnv(...'ABCDEFGHIJKLA'),
      head: { ...withEnv(...'ABCDEFGHIJKLA'), metadata: { ...withEnv().metadata, labels: { team: 'a' } } },
      config: client,
    },
    'a duplicate that takes its value from another source': {
      base: withVariables(from({ fieldRef: { fieldPath: 'metadata.name' } })),
      head: withVariables({ name: 'A' }, from({ secretKeyRef: { name: 'a', key: 'b' } })),
      config: client,
    },
  },
  invalid: {
    'duplicates around another new item': {
      base: withEnv('X'),
      head: withEnv('X', 'A', 'B', 'A'),
      config: client,
      path: `${CONTAINER}.env[3].name`,
    },
    'them also where an item is removed': { base: withEnv('X'), head: withEnv('A', 'B', 'A'), config: client },
    'duplicates around an empty value, which every patch sends again': {
      base: withVariables(first, blank),
      head: withVariables(first, blank, second),
      config: client,
    },
    'a duplicate of a live item in a long list as a warning': {
      base: withEnv(...'ABCDEFGHIJKL'),
      head: withEnv(...'ABCDEFGHIJKLA'),
      config: client,
      severity: 'warning',
      message: 'how kubectl pairs',
    },
    'an item without its key': {
      base: deployment({ pod: { imagePullSecrets: [{ name: 'a' }] } }),
      head: deployment({ pod: { imagePullSecrets: [{ name: 'a' }, {}] } }),
      config: client,
    },
  },
});

ruleTable('kubernetes/lost-list-item', {
  valid: {
    'it under server-side apply': { base: service([metrics, udp, tcp]), head: service([metrics, udp]), config: server },
  },
  invalid: {
    'one of two ports with one number removed': {
      base: service([metrics, udp, tcp]),
      head: service([metrics, udp]),
      config: client,
      severity: 'warning',
    },
  },
});

// The annotation's key and the rest of the manifest take 173 of the 262,144 bytes.
const ROOM = 256 * 1024 - 173;

ruleTable('kubernetes/last-applied-size', {
  valid: {
    'a manifest that just fits': { head: holding('a'.repeat(ROOM)), config: client },
    'a large one under server-side apply': { head: holding('a'.repeat(2 * ROOM)), config: server },
  },
  invalid: {
    'one byte more': { head: holding('a'.repeat(ROOM + 1)), config: client },
    'characters that Go escapes': { head: holding('<'.repeat(ROOM / 5)), config: client },
  },
});
