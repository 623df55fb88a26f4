// The checks that rules share. Each says whether the field passed, so that a rule can stop at the first fault.
import type { NameFormat } from '../formats/names.js';
import { listOf } from '../formats/wording.js';
import type { Field } from '../manifest/field.js';
import type { Details, Report } from './rule.js';

function expect(holds: boolean, field: Field, report: Report, what: () => string, details?: Details): boolean {
  if (!holds) report(field, what(), details);
  return holds;
}

/** Present and not empty. */
export function required(field: Field, report: Report): boolean {
  return expect(!field.empty, field, report, () => (field.present ? 'must not be empty' : 'is required'));
}

/** `when` completes "must not be set …". */
export function forbidden(field: Field, report: Report, when: string): boolean {
  return expect(field.empty, field, report, () => `must not be set ${when}`);
}

/** An absent or empty field passes; call `required` too where it may not be. */
export function hasFormat(field: Field, report: Report, format: NameFormat): boolean {
  const holds = field.string === '' || format.test(field.string);
  return expect(holds, field, report, () => `is ${field.shown}, but must be ${format.expects}`);
}

/** An absent field passes. An empty string passes only if it is among `allowed`. */
export function oneOf(field: Field, report: Report, allowed: readonly string[]): boolean {
  if (!field.present || allowed.includes(field.string)) return true;
  const meant = allowed.find((value) => value.toLowerCase() === field.string.toLowerCase());
  const choices = listOf(allowed.filter(Boolean), 'or');
  report(field, `is ${field.shown}, but must be ${choices}`, meant ? { fix: { set: meant } } : undefined);
  return false;
}

/** Both ends are included. A field that holds no number passes. */
export function inRange(field: Field, report: Report, min: number, max = Infinity): boolean {
  const { number } = field;
  if (number === undefined || (number >= min && number <= max)) return true;
  report(field, `is ${field.shown}, but must be ${max === Infinity ? `at least ${min}` : `from ${min} to ${max}`}`);
  return false;
}

/** At most one of the members may be present. */
export function atMostOne(field: Field, report: Report, members: readonly string[]): boolean {
  const [first, second] = members.filter((member) => field.get(member).present);
  if (second !== undefined) report(field.get(second), `must not be set together with ${first}`);
  return second === undefined;
}

export function exactlyOne(field: Field, report: Report, members: readonly string[]): boolean {
  const some = members.some((member) => field.get(member).present);
  return (
    expect(some, field, report, () => `needs one of ${listOf(members, 'or')}`) && atMostOne(field, report, members)
  );
}

/** Reports each field that repeats an earlier one. Empty fields are left to `required`. */
export function unique(fields: readonly Field[], report: Report): boolean {
  const seen = new Set<unknown>();
  let holds = true;
  for (const field of fields) {
    if (field.empty) continue;
    holds = expect(!seen.has(field.value), field, report, () => `repeats ${field.shown}, but must be unique`) && holds;
    seen.add(field.value);
  }
  return holds;
}
