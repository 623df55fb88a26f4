import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { inRange, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { atMostItems, requiredOneOf, unset } from '../common/expect.js';

/** The items of a list that may hold no more than `most`. */
export function cappedItems(list: Field, report: Report, most: number): readonly Field[] {
  atMostItems(list, report, most);
  return list.items;
}

export function atMostBytes(field: Field, report: Report, most: number, bytes = Buffer.byteLength(field.string)): void {
  if (bytes > most) report(field, `holds ${bytes} bytes, but may hold at most ${most}`);
}

/** One member of each item of a list. */
export function membersOf(list: Field, key: string): Field[] {
  return list.items.map((item) => item.get(key));
}

/** Reports each item whose identity repeats an earlier one. `what` names the identity, as in `port and protocol`. */
export function distinct(
  items: readonly Field[],
  report: Report,
  what: string,
  identityOf: (item: Field) => Field['value'][],
): void {
  if (items.length < 2) return;
  const seen = new Set<string>();
  for (const item of items) {
    const parts = identityOf(item);
    const identity = JSON.stringify(parts);
    if (seen.has(identity) && !parts.some(holdsUnknown)) report(item, `repeats the ${what} of an earlier item`);
    seen.add(identity);
  }
}

/** A required list in which `*` must stand alone. Gives the items that are not `*`. */
export function namesOrWildcard(list: Field, report: Report): readonly Field[] {
  required(list, report);
  const { items } = list;
  if (!items.some((item) => item.value === '*')) return items;
  if (items.length > 1) report(list, 'has "*", so it must hold nothing else');
  return [];
}

/** For a number whose zero the server cannot tell from none. */
export function requiredInRange(field: Field, report: Report, min: number, max = Infinity): boolean {
  if (!field.present) report(field, `is required, and must be at least ${min}`);
  return field.present && inRange(field, report, min, max);
}

/** A union: `members` gives, for each value of `choice`, the sibling that must be set. Gives that one, if it is. */
export function chosenMember(choice: Field, report: Report, members: Record<string, string>): Field | undefined {
  const union = choice.parent;
  if (!union || !requiredOneOf(choice, report, Object.keys(members))) return undefined;
  const when = `when the ${choice.name} is ${choice.string}`;
  let chosen: Field | undefined;
  for (const [value, key] of Object.entries(members)) {
    const member = union.get(key);
    if (value !== choice.value) unset(member, report, when);
    else if (member.present) chosen = member;
    else report(member, `is required ${when}`);
  }
  return chosen;
}
