// Pairs of the shared checks that Kubernetes asks for again and again.
import type { NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, inRange, oneOf, required, unique } from '../../expect.js';
import type { Report } from '../../rule.js';

export function requiredFormat(field: Field, report: Report, format: NameFormat): boolean {
  return required(field, report) && hasFormat(field, report, format);
}

export function requiredOneOf(field: Field, report: Report, allowed: readonly string[]): boolean {
  return required(field, report) && oneOf(field, report, allowed);
}

export function requiredMembers(field: Field, report: Report, members: readonly string[]): void {
  for (const member of members) required(field.get(member), report);
}

/** For the key of a map's member. */
export function keyHasFormat(member: Field, report: Report, format: NameFormat): boolean {
  const holds = format.test(member.name);
  if (!holds) report(member, `has an invalid key: it must be ${format.expects}`);
  return holds;
}

/** Unlike `forbidden`, this refuses `""`, `{}` and `[]` too, as the server does where its Go field is a pointer. */
export function unset(field: Field, report: Report, when: string): boolean {
  if (field.present) report(field, `must not be set ${when}`);
  return !field.present;
}

/** For a Go pointer: it may be absent, but not empty. */
export function optionalFormat(field: Field, report: Report, format: NameFormat): boolean {
  return !field.present || requiredFormat(field, report, format);
}

export function atMostItems(list: Field, report: Report, most: number): boolean {
  const count = Array.isArray(list.value) ? list.value.length : 0;
  if (count > most) report(list, `has ${count} items, but may have at most ${most}`);
  return count <= most;
}

export function nonNegativeMembers(field: Field, report: Report, members: readonly string[]): void {
  if (field.present) for (const member of members) inRange(field.get(member), report, 0);
}

/** Whether a check would report anything about a value that git knows. */
export function finds(check: (report: Report) => void): boolean {
  let found = false;
  check((field) => (found ||= !field.unknown));
  return found;
}

/** No two items may have the same value under `key`. */
export function uniqueBy(items: readonly Field[], key: string, report: Report): void {
  if (items.length < 2) return;
  unique(
    items.map((item) => item.get(key)),
    report,
  );
}
