import { counted, listOf } from './wording.js';

const MOST_NAMED = 3;

/** `a, b, c and 2 more fields`, where `rest` is `more field`. */
export function firstFew(names: readonly string[], rest: string): string {
  const more = names.length > MOST_NAMED ? [counted(names.length - MOST_NAMED, rest)] : [];
  return listOf([...names.slice(0, MOST_NAMED), ...more], 'and');
}
