import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { cronFault } from '../../src/formats/cron.js';

const BOUNDS = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
];
const VALID = [
  '*/5 0-23/2 1,15 JAN-jun mon-FRI',
  '? ? ? ? ?',
  '5/10 * * * *',
  ' 0  3\t* * * ',
  '1,,2 * * * *',
  '+5 * * * *',
  '*-9 * * * *',
  '@midnight',
  '@every 1h30m',
];
const INVALID = [
  '* * * *',
  '* * * * 7',
  '* * 0 * *',
  '* * L * *',
  '* * * * 1#2',
  '*/0 * * * *',
  '*/ * * * *',
  '1/2/3 * * * *',
  '5-1 * * * *',
  '1-2-3 * * * *',
  '-1 * * * *',
  '* * * * fri-sun',
  '* * * january *',
  '@reboot',
  '@daily ',
  '@every 1d',
  'TZ=Mars 0 3 * * *',
];

test.each(VALID)('accepts %j', (schedule) => expect(cronFault(schedule)).toBeUndefined());
test.each(INVALID)('refuses %j', (schedule) => expect(cronFault(schedule)).toEqual(expect.any(String)));

test('accepts a range exactly when it rises within its field', () => {
  const property = fc.property(fc.nat(4), fc.nat(61), fc.nat(61), (position, low, high) => {
    const [min, max] = BOUNDS[position];
    const schedule = BOUNDS.map((_, index) => (index === position ? `${low}-${high}` : '*')).join(' ');
    expect(cronFault(schedule) === undefined).toBe(min <= low && low <= high && high <= max);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('accepts any list of values, ranges and steps that lie within their fields', () => {
  const field = ([min, max]) => {
    const value = fc.integer({ min, max });
    const range = fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b).join('-'));
    const step = fc.option(fc.integer({ min: 1, max: 99 })).map((size) => (size ? `/${size}` : ''));
    const item = fc.tuple(fc.oneof(fc.constant('*'), value, range), step).map((parts) => parts.join(''));
    return fc.array(item, { minLength: 1, maxLength: 4 }).map((items) => items.join(','));
  };
  const property = fc.property(fc.tuple(...BOUNDS.map(field)), (fields) => {
    expect(cronFault(fields.join(' '))).toBeUndefined();
    expect(cronFault(['0', ...fields].join(' '))).toBe('it has 6 fields, and needs 5');
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
