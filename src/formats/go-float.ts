const DECIMAL = /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/;
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/;

/** As Go's `strconv.ParseFloat`, which also reads `NaN`, `Inf` and hexadecimal numbers. */
export function parseFloat64(text: string): number | undefined {
  const lower = text.toLowerCase();
  if (lower === 'nan') return NaN;
  const unsigned = lower.replace(/^[+-]/, '');
  const sign = text.startsWith('-') ? -1 : 1;
  if (unsigned === 'inf' || unsigned === 'infinity') return sign * Infinity;
  // An underscore may stand between two digits.
  const digits = unsigned.replace(unsigned.startsWith('0x') ? /(?<=[\da-fx])_(?=[\da-f])/g : /(?<=\d)_(?=\d)/g, '');
  const size = DECIMAL.test(digits) ? Number(digits) : hexadecimal(digits);
  return Number.isFinite(size) ? sign * size : undefined;
}

function hexadecimal(text: string): number {
  const [, whole = '', fraction = '', exponent] = HEXADECIMAL.exec(text) ?? [];
  return Number.parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
}
