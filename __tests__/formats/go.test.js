import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseDuration, parseInteger } from '../../src/formats/go.js';

test.each([
  ['0', 0],
  ['1h30m', 5400e9],
  ['-1.5s', -1.5e9],
  ['.5ms', 5e5],
  ['2µs', 2000],
  ...['', '5', '1d', '1h 30m', 's', '1s-', '2562048h'].map((text) => [text, undefined]),
])('the duration %j is %j ns', (text, nanoseconds) => expect(parseDuration(text)).toBe(nanoseconds));

test('a duration is the sum of its parts', () => {
  const property = fc.property(fc.nat(999), fc.nat(99), fc.nat(999), (h, m, ms) => {
    expect(parseDuration(`${h}h${m}m${ms}ms`)).toBe((h * 3_600_000 + m * 60_000 + ms) * 1e6);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['+7', 7],
  ['-2147483648', -(2 ** 31)],
  ...['2147483648', '1.0', '0x1', ' 1', ''].map((text) => [text, undefined]),
])('%j is the 32-bit integer %j', (text, value) => expect(parseInteger(text, 32)).toBe(value));
