/** The server rounds a quantity up to billionths, so that is the unit in which we compare them. */
export const QUANTITY_UNIT = 1_000_000_000n;

const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const DECIMAL_EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const LARGEST_BINARY = (2n ** 63n - 1n) * QUANTITY_UNIT;
// Far beyond any real amount; it keeps `1e999999999` from building a gigantic number.
const LARGEST_EXPONENT = 400;

/** Reads a Kubernetes quantity, such as `500m`, `1Gi` or the number 2, in billionths. Undefined if it is none. */
export function parseQuantity(value: unknown): bigint | undefined {
  const text = typeof value === 'number' ? String(value) : typeof value === 'string' ? value.trim() : '';
  const match = text === '' ? null : QUANTITY.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary, decimal = '', exponent = '0'] = match;
  const unbounded = 9 - fraction.length + (DECIMAL_EXPONENTS[decimal] ?? Number(exponent));
  const scale = Math.max(-LARGEST_EXPONENT - text.length, Math.min(LARGEST_EXPONENT, unbounded));
  const power = 10n ** BigInt(Math.abs(scale));
  const digits = BigInt(whole + fraction) << BigInt(binary ? 10 * ('KMGTPE'.indexOf(binary.charAt(0)) + 1) : 0);
  const rounded = scale >= 0 ? digits * power : (digits + power - 1n) / power;
  const amount = binary && rounded > LARGEST_BINARY ? LARGEST_BINARY : rounded;
  return sign === '-' ? -amount : amount;
}
