import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Field, formatPath } from '../../src/manifest/field.js';
import { unknown } from '../../src/manifest/unknown.js';
import { describeDifference, differences } from '../../src/schema/compare.js';

const SHAPE = {
  properties: {
    size: { format: 'quantity' },
    volume: { properties: {} },
    ports: { items: {}, 'x-kubernetes-list-map-keys': ['name'] },
  },
};
const changed = (a, b) => differences(new Field(a), new Field(b), SHAPE).map(({ after }) => formatPath(after.path));

test.each([
  [{ size: '1Gi' }, { size: '1024Mi' }, []],
  [{ size: '1Gi' }, { size: '1G' }, ['size']],
  [{ text: '1Gi' }, { text: '1024Mi' }, ['text']],
  [{ a: null, b: [], c: {} }, {}, []],
  [{ volume: {} }, {}, ['volume']],
  [{ a: 'x' }, { a: unknown('ENC[y]') }, []],
  [{ a: { b: 1, c: 1 } }, { a: { c: 2, b: 1 } }, ['a.c']],
  [{ a: [1, 2] }, { a: [2, 1] }, ['a[0]', 'a[1]']],
  [{ ports: [{ name: 'b' }] }, { ports: [{ name: 'a' }, { name: 'b' }] }, ['ports[0]']],
])('%j and %j differ in %j', (before, after, paths) => expect(changed(before, after)).toEqual(paths));

const image = (digest) =>
  `registry.example.com/shop/team/checkout/cart-service:1.4.0-alpine@sha256:${digest.repeat(64)}`;

test.each([
  ['cart:1', 'cart:2', 'changes from "cart:1" to "cart:2"'],
  [image('a'), image('b'), /^changes from "….*:1.4.0-alpine@sha256:a+… to "….*:1.4.0-alpine@sha256:b+…$/],
  [undefined, { name: unknown('${NAME}') }, /^is added$/],
])('describes %j becoming %j', (before, after, expected) => {
  expect(describeDifference({ before: new Field(before), after: new Field(after) })).toMatch(expected);
});

test('a value equals its copy, and two values differ in both directions or in neither', () => {
  const value = fc.dictionary(fc.constantFrom('a', 'size', 'volume', 'ports'), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(value, value, (a, b) => {
    expect(changed(a, structuredClone(a))).toEqual([]);
    expect(changed(a, b).length > 0).toBe(changed(b, a).length > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
