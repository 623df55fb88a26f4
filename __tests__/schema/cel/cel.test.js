import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fromJson } from '../../../src/schema/cel/from-json.js';
import { compileValidation } from '../../../src/schema/crd/validations.js';
import { failing, holding, object, schema, uncompilable, untrue } from './expressions.js';

function evaluate(rule) {
  const program = compileValidation({ rule }, schema, 'rule');
  return 'failure' in program ? program : program.run(() => [fromJson(object, schema), null]);
}

test.each(holding)('holds: %s', (rule) => expect(evaluate(rule)).toEqual({ type: 'value', value: true }));
test.each(untrue)('does not hold: %s', (rule) => expect(evaluate(rule)).toEqual({ type: 'value', value: false }));
test.each(failing)('fails: %s', (rule) => expect(evaluate(rule)).toMatchObject({ type: 'error' }));
test.each(uncompilable)('does not compile: %s', (rule) => expect(evaluate(rule)).toMatchObject({ failure: 'invalid' }));

test.each(['.self.on', 'google.protobuf.Int64Value{value: 1} == 1'])(
  'valid CEL that we cannot read is not called invalid: %s',
  (rule) => expect(evaluate(rule)).toMatchObject({ failure: 'unsupported' }),
);

describe('for any input', () => {
  const holds = (rule) => expect([rule, evaluate(rule)]).toEqual([rule, { type: 'value', value: true }]);

  test('integer arithmetic is exact, or fails where it leaves 64 bits', () => {
    const int64 = fc.oneof(fc.bigInt(-99n, 99n), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n));
    const property = fc.property(int64, int64, (a, b) => {
      for (const [operator, exact] of Object.entries({ '+': a + b, '-': a - b, '*': a * b })) {
        const sum = `(${a}) ${operator} (${b})`;
        if (BigInt.asIntN(64, exact) === exact) holds(`${sum} == ${exact}`);
        else expect(evaluate(`${sum} == 0`).type).toBe('error');
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test('a raw string is the text between its quotes, whatever syntax that resembles', () => {
    const text = fc.string({ unit: fc.constantFrom('\\', '"', '[?', '.5', '//', 'r', ' ', 'é') });
    fc.assert(
      fc.property(text, (raw) => holds(`r'${raw}' == ${JSON.stringify(raw)}`)),
      { seed: 1 },
    );
  });

  test('a rule with a piece cut out gets an answer, and throws nothing', () => {
    const property = fc.property(fc.constantFrom(...holding), fc.nat(120), fc.nat(12), (rule, start, length) => {
      const { type, failure } = evaluate(rule.slice(0, start) + rule.slice(start + length));
      expect(type ?? failure).toMatch(/^(?:value|error|undecided|invalid|unsupported)$/);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
