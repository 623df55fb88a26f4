import type { Field } from '../../../manifest/field.js';
import type { Report } from '../../rule.js';

/** A router names either one object or a list of them. To the controller an empty list is none. */
export function oneOrMany(router: Field, [one, many]: [string, string], report: Report): readonly Field[] {
  const [single, list] = [router.get(one), router.get(many)];
  const absent = !single.present || single.value === '';
  if (absent !== list.empty) return absent ? list.items : [single];
  const what = absent ? `needs ${one} or ${many}` : `must have only one of ${one} and ${many}`;
  report(router, what, { remedy: 'Set exactly one of them.' });
  return [];
}
