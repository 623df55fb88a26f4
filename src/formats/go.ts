// Text that Kubernetes and its controllers read with Go's standard library.

const NANOSECONDS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 };
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** As `time.ParseDuration`, in nanoseconds. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  let total = 0;
  let read = 0;
  for (const [part, amount, unit = ''] of unsigned.matchAll(DURATION_PART)) {
    total += Math.round(Number(amount) * (NANOSECONDS[unit] ?? NaN));
    read += part.length;
  }
  if (read === 0 || read < unsigned.length || total > 2 ** 63) return undefined;
  return text.startsWith('-') ? 0 - total : total;
}

/** As `strconv.ParseInt` in base 10. */
export function parseInteger(text: string, bits: 32 | 64 = 64): number | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  const value = BigInt(text);
  return BigInt.asIntN(bits, value) === value ? Number(value) : undefined;
}
