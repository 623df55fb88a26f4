import { parseDuration } from '../formats/go.js';
import { parseQuantity } from '../formats/quantity.js';

const TIME =
  /^(\d{4})-(\d\d)-(\d\d)T([01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** The strings that Go's types decode, by the shape's `format`. */
export const STRING_FORMATS = {
  byte: isBase64,
  'date-time': (text: string) => fractionOfTime(text) !== undefined,
  'micro-time': (text: string) => fractionOfTime(text)?.length === '.000000'.length,
  duration: (text: string) => parseDuration(text) !== undefined,
  quantity: (text: string) => parseQuantity(text) !== undefined,
};

/** Go skips line breaks, and insists on padding. */
function isBase64(text: string): boolean {
  const digits = text.replace(/[\r\n]/g, '');
  return digits.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(digits);
}

/** Reads RFC 3339 as leniently as Go does. Undefined if the text is no time. */
function fractionOfTime(text: string): string | undefined {
  const [, year, month, day, , fraction = ''] = TIME.exec(text) ?? [];
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  return date.getUTCMonth() === Number(month) - 1 ? fraction : undefined;
}
