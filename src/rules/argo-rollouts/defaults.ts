// The controller applies these as it reads a Rollout. They are never stored.
import { parseDuration, parseInteger } from '../../formats/go.js';
import type { Release } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';

const DEFAULTS: Readonly<Record<string, number | string>> = {
  replicas: 1,
  minReadySeconds: 0,
  revisionHistoryLimit: 10,
  progressDeadlineSeconds: 600,
  scaleDownDelaySeconds: 30,
  maxTrafficWeight: 100,
  maxSurge: '25%',
  maxUnavailable: '25%',
};

export function defaulted(field: Field): Field {
  return field.present ? field : new Field(DEFAULTS[field.name], field.parent, field.key);
}

/** NaN where git cannot know it, so that no comparison holds. */
export function amountOf(field: Field): number {
  return defaulted(field).number ?? NaN;
}

export function shownOrDefault(field: Field): string {
  return field.present ? field.shown : `${defaulted(field).shown} by default`;
}

export function maxUnavailableOf(canary: Field, release: Release): Field {
  const field = canary.get('maxUnavailable');
  return field.present || release.atLeast('1.0') ? defaulted(field) : new Field(0, canary, field.key);
}

/** As `IntOrString.IntValue`, which reads any text but a whole number as 0. */
export function intValue(value: Field['value']): number {
  return typeof value === 'number' ? value : typeof value === 'string' ? (parseInteger(value) ?? 0) : 0;
}

/** Undefined if the controller cannot read it. */
export function pauseSeconds(duration: Field): number | undefined {
  if (typeof duration.value !== 'string') return duration.number ?? 0;
  const seconds = parseInteger(duration.value, 32) ?? Math.trunc((parseDuration(duration.value) ?? NaN) / 1e9);
  return seconds < 2 ** 31 ? seconds : undefined;
}
