import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyFix } from '../../src/manifest/fix.js';
import { SourceFile } from '../../src/manifest/source-file.js';

const documentOf = (text, name = 'a.yaml') => new SourceFile(name, text).documents[0];
const fixed = (text, fix, name) => applyFix(fix, text.split('\n')[0], documentOf(text, name).locate(['key']));

test.each([
  ['key:   1  # note', { rename: 'keys' }, 'keys:   1  # note'],
  ['"key": 1', { rename: 'keys' }, '"keys": 1'],
  ['key: 1.10 # note', { quote: true }, 'key: "1.10" # note'],
  ['{a: 1, key: on}', { quote: true }, '{a: 1, key: "on"}'],
  ["key: 'a'", { restore: "it's" }, "key: 'it''s'"],
  ['key: a', { set: 'no' }, 'key: "no"'],
  ['key: "80"', { set: 80 }, 'key: 80'],
  ['key: |\n  a', { set: 'b' }, undefined],
  ['key: !!str a', { set: 'b' }, undefined],
])('%j with %j gives %j', (text, fix, expected) => expect(fixed(text, fix)).toBe(expected));

test('a fix in a JSON file stays JSON', () => expect(fixed('{"key": 1}', { set: 'a' }, 'a.json')).toBe('{"key": "a"}'));

test('any value that is set is read back, and its neighbours stay', () => {
  const value = fc.oneof(fc.string(), fc.stringMatching(/^[0-9a-fxony_.:-]{1,4}$/), fc.integer(), fc.boolean());
  const line = fc.constantFrom('{key: a, z: 1}', "{z: 1, key: 'a'}", '{"key": "a", z: 1} # note');
  const property = fc.property(line, value, (text, set) => {
    expect(documentOf(fixed(text, { set })).value).toEqual({ key: set, z: 1 });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
