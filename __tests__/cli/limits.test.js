// Hostile files, each beside one with a plain fault, under a small heap.
import { expect, test } from '@jest/globals';
import { LIMITS } from '../../src/manifest/limits.js';
import { deployment, misspelt } from '../github/manifests.js';
import { Directory } from '../support/repository.js';

const HEADER = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: odd\n';
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('');

test.each([
  ['too large', () => `${HEADER}#${'x'.repeat(LIMITS.fileBytes)}`, ['yaml/limit']],
  ['too deep', () => `${HEADER}data: ${'{a: '.repeat(1e6)}`, ['yaml/limit']],
  [
    'too deep by aliases',
    () => `${HEADER}a0: &a0 x\n${lines(300, (i) => `a${i + 1}: &a${i + 1} [*a${i}]\n`)}`,
    ['yaml/limit'],
  ],
  ['too many items', () => `${HEADER}data: [${'[],'.repeat(1e7)}]`, ['yaml/limit']],
  [
    'an alias bomb',
    () => `${HEADER}a0: &a0 x\n${lines(50, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`)}`,
    ['yaml/limit'],
  ],
  ['a cyclic alias', () => `${HEADER}data: &a {b: *a}\n`, ['yaml/syntax']],
  ['inherited keys', () => `${HEADER}data: {__proto__: a, constructor: b, toString: c}\n`, []],
  ['an inherited field', () => deployment({ replicas: '__proto__: {replicas: 1}' }), ['kubernetes/unknown-field']],
  ['an inherited kind', () => HEADER.replace('ConfigMap', 'constructor'), []],
  ['binary', () => Buffer.from([0x89, 0x50, 0, 0xff, 0xfe]), []],
  ['a manifest with binary in it', () => `${HEADER}\0`, ['yaml/syntax']],
  ['a link to itself', () => ({ link: 'odd.yaml' }), []],
])('%s', (_, content, rules) => {
  const directory = new Directory({ 'odd.yaml': content(), 'plain.yaml': misspelt('plain') });
  const { stdout, stderr } = directory.preapply(['check', '--all', '--format=json'], {
    nodeFlags: ['--max-old-space-size=512'],
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual([
    ...rules.map((rule) => `odd.yaml ${rule}`),
    'plain.yaml kubernetes/unknown-field',
  ]);
});
