import type { NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat } from '../common/expect.js';

/** For a field that may be left out, but not be `""`. */
export function formatIfPresent(field: Field, report: Report, format: NameFormat): boolean {
  return !field.present || requiredFormat(field, report, format);
}

/** The items of a list that may hold no more than `most`. */
export function atMostItems(list: Field, report: Report, most: number): readonly Field[] {
  const { items } = list;
  if (items.length > most) report(list, `has ${items.length} items, but may have at most ${most}`);
  return items;
}

export function atMostBytes(field: Field, report: Report, most: number, bytes = Buffer.byteLength(field.string)): void {
  if (bytes > most) report(field, `holds ${bytes} bytes, but may hold at most ${most}`);
}

/** The members of each item of a list, for `unique`. */
export function membersOf(list: Field, key: string): Field[] {
  return list.items.map((item) => item.get(key));
}

/** Reports each item whose identity repeats an earlier one. `what` names the identity, as in `port and protocol`. */
export function uniqueBy(
  items: readonly Field[],
  report: Report,
  what: string,
  identityOf: (item: Field) => (Field['value'] | undefined)[],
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
