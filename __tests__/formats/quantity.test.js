import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseQuantity, QUANTITY_UNIT } from '../../src/formats/quantity.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];
const count = fc.bigInt(0n, 4096n);

test.each([
  ['500m', QUANTITY_UNIT / 2n],
  [0.5, QUANTITY_UNIT / 2n],
  ['.5', QUANTITY_UNIT / 2n],
  ['+2.', 2n * QUANTITY_UNIT],
  ['1.5Ki', 1536n * QUANTITY_UNIT],
  ['1E', 10n ** 18n * QUANTITY_UNIT],
  ['1E3', 1000n * QUANTITY_UNIT],
  ['0.1n', 1n],
  ['1e-999999999', 1n],
  ['9Ei', (2n ** 63n - 1n) * QUANTITY_UNIT],
])('reads %j', (text, amount) => expect(parseQuantity(text)).toBe(amount));

test.each(['', '1GB', '1K', '1ki', '1 Gi', '1,5', '1.2.3', '1e', '1e1.5', '1Mi2', '0x10', '--1', true, null])(
  'refuses %j',
  (text) => expect(parseQuantity(text)).toBeUndefined(),
);

test('each decimal suffix is 1000 times the one before, and each binary one 1024 times', () => {
  holds(fc.bigInt(0n, 10n ** 6n), fc.nat(DECIMAL.length - 1), (n, step) => {
    expect(parseQuantity(`${n}${DECIMAL[step]}`)).toBe(n * 1000n ** BigInt(step));
  });
  holds(count, fc.nat(BINARY.length - 1), (n, step) => {
    expect(parseQuantity(`${n}${BINARY[step]}`)).toBe(n * 1024n ** BigInt(step) * QUANTITY_UNIT);
  });
});

test('moving the decimal point is the same as an exponent', () => {
  holds(fc.nat(), fc.stringMatching(/^\d{1,12}$/), (whole, fraction) => {
    expect(parseQuantity(`${whole}.${fraction}`)).toBe(parseQuantity(`${whole}${fraction}e-${fraction.length}`));
  });
});

test('what is finer than a billionth rounds away from zero', () => {
  holds(fc.bigInt(0n, 10n ** 12n), fc.integer({ min: 1, max: 999 }), (n, rest) => {
    expect([parseQuantity(`${n}.${rest}n`), parseQuantity(`-${n}.${rest}n`)]).toEqual([n + 1n, -n - 1n]);
  });
});

test('a whole number is that many units', () => {
  holds(fc.integer(), (n) => expect(parseQuantity(n)).toBe(BigInt(n) * QUANTITY_UNIT));
});
