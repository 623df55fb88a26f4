import { parseDuration } from '../formats/go.js';
import { parseQuantity } from '../formats/quantity.js';
import { parseTimestamp } from '../formats/time.js';

/** The strings that Go's types decode, by the shape's `format`. */
export const STRING_FORMATS = {
  byte: isBase64,
  'date-time': (text: string) => parseTimestamp(text) !== undefined,
  'micro-time': (text: string) => parseTimestamp(text) !== undefined && /[.,]\d{6}\D/.test(text),
  duration: (text: string) => parseDuration(text) !== undefined,
  quantity: (text: string) => parseQuantity(text) !== undefined,
};

/** Go skips line breaks, and insists on padding. */
function isBase64(text: string): boolean {
  const digits = text.replace(/[\r\n]/g, '');
  return digits.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(digits);
}
