// Pairs of the shared checks that Kubernetes asks for again and again.
import type { NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, oneOf, required } from '../../expect.js';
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
