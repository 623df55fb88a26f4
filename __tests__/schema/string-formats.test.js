import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { STRING_FORMATS } from '../../src/schema/string-formats.js';

test('any bytes, once encoded, are base64, and no longer with a character less', () => {
  const property = fc.property(fc.uint8Array({ minLength: 1 }), (bytes) => {
    const text = Buffer.from(bytes).toString('base64');
    return STRING_FORMATS.byte(text) && !STRING_FORMATS.byte(text.slice(1));
  });
  fc.assert(property, { seed: 1 });
});

test.each(['a-_b', 'YQ= ', 'YQ==YQ==', 'Y==='])('%j is not base64', (text) => {
  expect(STRING_FORMATS.byte(text)).toBe(false);
});

test('any date is a time', () => {
  const dates = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => STRING_FORMATS['date-time'](date.toISOString())),
    { seed: 1 },
  );
});

test.each([
  '',
  '2025-01-31',
  '2025-01-31T12:00:00',
  '2025-04-31T12:00:00Z',
  '2025-13-01T12:00:00Z',
  '2025-01-31T24:00:00Z',
])('%j is not a time', (text) => expect(STRING_FORMATS['date-time'](text)).toBe(false));
