// Knative keeps numbers and durations in annotations, as text.
import { parseFloat64 } from '../../formats/go-float.js';
import { parseDuration, parseInteger } from '../../formats/go.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import type { Report } from '../rule.js';

/** `name` is in dashes, as Knative spells it from 1.1. The older camelCase counts only where that one is absent. */
export function annotation(annotations: Field, prefix: string, name: string, release: Release): Field {
  const dashed = annotations.get(`${prefix}/${name}`);
  if (!name.includes('-') || (dashed.present && release.atLeast('1.1'))) return dashed;
  return annotations.get(`${prefix}/${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}`);
}

/** Undefined where the annotation is absent or at fault. */
export function readInteger(field: Field, report: Report, min: number, bits: 32 | 64 = 32): number | undefined {
  if (!field.present) return undefined;
  const number = parseInteger(field.string, bits);
  if (number !== undefined && number >= min) return number;
  const range = bits === 32 ? `from ${min} to ${2 ** 31 - 1}` : `of at least ${min}`;
  report(field, `is ${field.shown}, but must be a whole number ${range}`);
  return undefined;
}

export function checkNumber(field: Field, report: Report, min: number, max = Infinity): void {
  if (!field.present) return;
  const number = parseFloat64(field.string);
  // Put this way round, NaN passes, as it does in the webhook.
  if (number === undefined || number < min || number > max) {
    const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
    report(field, `is ${field.shown}, but must be a number ${range}`);
  }
}

export interface DurationBounds {
  min: string;
  max?: string;
  wholeSeconds: boolean;
}

export function checkDuration(field: Field, report: Report, { min, max, wholeSeconds }: DurationBounds): void {
  if (!field.present) return;
  const duration = parseDuration(field.string);
  if (duration === undefined) {
    report(field, `is ${field.shown}, but must be a duration with its unit, such as 90s or 5m`);
  } else if (duration < (parseDuration(min) ?? 0) || duration > (parseDuration(max ?? '') ?? Infinity)) {
    report(field, `is ${field.shown}, but must be ${max ? `from ${min} to ${max}` : `at least ${min}`}`);
  } else if (wholeSeconds && duration % 1e9 !== 0) {
    report(field, `is ${field.shown}, but must be a whole number of seconds`);
  }
}
