import type { Field } from '../../../manifest/field.js';
import { inRange } from '../../expect.js';
import type { Report } from '../../rule.js';

/** The 25 of `"25%"`. */
export function percentOf(field: Field): number | undefined {
  return /^\d+%$/.test(field.string) ? Number(field.string.slice(0, -1)) : undefined;
}

/** Whether it is `0` or `"0%"`. */
export function isZeroAmount(field: Field): boolean {
  return (field.number ?? percentOf(field)) === 0;
}

/** A count that is not negative, or a percentage of at most `maxPercent`. An absent field passes. */
export function checkIntOrPercent(field: Field, report: Report, maxPercent = Infinity): boolean {
  if (typeof field.value !== 'string') return inRange(field, report, 0);
  const percent = percentOf(field);
  if (percent === undefined) {
    const fix = /^\d{1,9}$/.test(field.string) ? { set: Number(field.string) } : undefined;
    report(field, `is ${field.shown}, but must be a number without quotes or a percentage such as "25%"`, { fix });
  } else if (percent > maxPercent) report(field, `is ${field.shown}, but must be at most ${maxPercent}%`);
  return percent !== undefined && percent <= maxPercent;
}

/** The count that it stands for among `total`. Undefined if it is absent, unknown or malformed. */
export function scaledAmount(field: Field, total: number, rounding: 'up' | 'down'): number | undefined {
  const percent = percentOf(field);
  if (percent === undefined) return field.number;
  return (rounding === 'up' ? Math.ceil : Math.floor)((percent * total) / 100);
}
