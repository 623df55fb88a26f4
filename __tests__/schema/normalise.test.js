import { expect, test } from '@jest/globals';
import { shapeOf, validatorOf } from '../../src/schema/compiled.js';
import { builtInApis } from '../../src/schema/kubernetes/apis.js';
import { normalise } from '../../src/schema/normalise.js';

function normalised(type, value, defaults = []) {
  normalise(value, shapeOf(type), defaults, { root: value });
  return value;
}

test.each([
  ['a null field is absent', 'core.v1.Probe', { exec: null }, {}],
  ['zero is absent where the field is no pointer', 'core.v1.Probe', { periodSeconds: 0 }, {}],
  [
    'zero stays in a pointer',
    'core.v1.Probe',
    { terminationGracePeriodSeconds: 0 },
    { terminationGracePeriodSeconds: 0 },
  ],
  ['so does an empty string', 'core.v1.ServicePort', { name: '', appProtocol: '', targetPort: 0 }, { appProtocol: '' }],
  ['a zero quantity is absent', 'core.v1.ResourceFieldSelector', { divisor: '0m' }, {}],
  ['a struct that is no pointer is always there', 'core.v1.Container', {}, { resources: {} }],
  [
    'a null item is the zero value',
    'core.v1.Container',
    { args: [null], env: [null] },
    { args: [''], env: [{}], resources: {} },
  ],
  ['so is a null value of a map', 'core.v1.ResourceRequirements', { limits: { cpu: null } }, { limits: { cpu: '0' } }],
  ['a number keeps the bits that fit', 'core.v1.Probe', { periodSeconds: 2 ** 32 + 7 }, { periodSeconds: 7 }],
  ['a value of the wrong type stays', 'core.v1.Probe', { periodSeconds: '', exec: 1 }, { periodSeconds: '', exec: 1 }],
])('%s', (_, type, written, stored) => {
  expect(normalised(type, written)).toEqual(stored);
});

test('runs the defaulters of every table, a parent before its children', () => {
  const order = [];
  const table = (type) => ({ byType: { [type]: () => order.push(type) } });
  normalised('core.v1.Probe', { httpGet: {} }, [table('core.v1.HTTPGetAction'), table('core.v1.Probe')]);
  expect(order).toEqual(['core.v1.Probe', 'core.v1.HTTPGetAction']);
});

test('every served kind has a shape and a validator', () => {
  const types = builtInApis().flatMap(({ type }) => type ?? []);
  expect(types.length).toBeGreaterThan(60);
  for (const type of types) {
    expect(shapeOf(type).properties.metadata.properties).toHaveProperty('name');
    expect([{ kind: 'Thing' }, { kind: 1 }].map((value) => validatorOf(type)(value))).toEqual([true, false]);
  }
});
