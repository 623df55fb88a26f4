// Times and lengths of time as the schemas of custom resources have them, in nanoseconds.
import { parseDuration } from './go.js';

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)T(\d\d):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;
const UNITS: [RegExp, bigint][] = [
  [/^(?:ns$|nano)/, 1n],
  [/^(?:[uµ]s$|micro)/, 1_000n],
  [/^(?:ms$|milli)/, 1_000_000n],
  [/^(?:s$|sec)/, 1_000_000_000n],
  [/^(?:m$|min)/, 60_000_000_000n],
  [/^(?:hr?$|hour)/, 3_600_000_000_000n],
  [/^(?:d$|day)/, 86_400_000_000_000n],
  [/^(?:wk?$|week)/, 604_800_000_000_000n],
];

export function isDate(text: string): boolean {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(date) && new Date(date).toISOString().startsWith(text);
}

/** As Go reads RFC 3339. It counts from 1970. */
export function parseTimestamp(text: string): bigint | undefined {
  const [, date = '', hour, minute, second, fraction = '', sign, ...zone] = TIMESTAMP.exec(text) ?? [];
  if (!isDate(date) || Number(hour) > 23) return undefined;
  const offset = sign ? (Number(zone[0]) * 60 + Number(zone[1])) * (sign === '-' ? -60_000 : 60_000) : 0;
  const milliseconds = Date.parse(`${date}T${hour}:${minute}:${second}Z`) - offset;
  return BigInt(milliseconds) * 1_000_000n + BigInt(fraction.padEnd(9, '0').slice(0, 9));
}

/** A Go duration, or any text with amounts such as `2d` or `3 weeks` in it. */
export function parseLooseDuration(text: string): bigint | undefined {
  const exact = parseDuration(text);
  if (exact !== undefined) return BigInt(exact);
  let total: bigint | undefined;
  for (const [, amount = '', unit = ''] of text.matchAll(/(?<!\d)(\d+)[\t\n\f\r ]*([A-Za-zµ]+)/g)) {
    if (Number(amount) >= 2 ** 63) return undefined;
    const length = UNITS.find(([pattern]) => pattern.test(unit.toLowerCase()))?.[1];
    if (length) total = BigInt.asIntN(64, (total ?? 0n) + BigInt(amount) * length);
  }
  return total;
}
