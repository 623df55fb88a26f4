import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { followFieldPath } from '../../../src/schema/crd/field-path.js';
import { listOf, mapOf, objectOf, STRING } from '../../support/definitions.js';

const schema = objectOf({ a: objectOf({ b: STRING }), labels: mapOf(STRING), list: listOf(STRING) });

test.each([
  ['', []],
  ['.a.b', ['a', 'b']],
  ["['a'].b", ['a', 'b']],
  [".labels['x.y/z']", ['labels', 'x.y/z']],
  ...['a', '.a.', '.a..b', '.a.c', '.a.b.c', '.list[0]', '["a"]', "['a'", '.toString'].map((text) => [text, undefined]),
])('%j leads to %j', (text, path) => expect(followFieldPath(text, schema)?.path).toEqual(path));

test('any keys can be written in brackets, and lead to their schema', () => {
  const property = fc.property(fc.array(fc.string(), { maxLength: 4 }), (keys) => {
    const nested = keys.reduceRight((inner, key) => objectOf({ [key]: inner }), STRING);
    const text = keys.map((key) => `['${key.replace(/['\\]/g, '\\$&')}']`).join('');
    expect(followFieldPath(text, nested)).toEqual({ path: keys, schema: STRING });
    expect(followFieldPath(`${text}]`, nested)).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
