// Positions count code points, as in Go's runes.
import { fail } from '../errors.js';
import type { Value } from '../values.js';
import { first, scan, since, type Definition } from './overload.js';
import { formatText, quote } from './printf.js';

const SPACE = /[\t-\r \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
const rewriting = { cost: scan, size: first };
const twice = (size = 0) => scan(2 * size);
const affix = { cost: (_: number, size = 0) => scan(size) };
const replacing = {
  cost: twice,
  size: first,
  work: (...[size = 0, , added = 0]: number[]) => scan(size * (added + 1)),
};
const splitting = { cost: twice, size: first };
const joining = { cost: () => 0, work: (count = 0, separator = 0) => count * (1 + scan(separator)) };
const outOfRange = () => fail('an index is out of range');

export const strings: Definition[] = [
  [
    '.contains',
    'string, string -> bool',
    (text: string, part: string) => text.includes(part),
    { cost: (a, b) => scan(a) * scan(b) },
  ],
  ['.startsWith', 'string, string -> bool', (text: string, part: string) => text.startsWith(part), affix],
  ['.endsWith', 'string, string -> bool', (text: string, part: string) => text.endsWith(part), affix],
  [
    '.charAt',
    'string, int -> string',
    (text: string, at: bigint) => substring(text, at).match(/^./su)?.[0] ?? '',
    { work: scan },
  ],
  ['.indexOf', 'string, string -> int', indexOf, { cost: scan }],
  ['.indexOf', 'string, string, int -> int', indexOf, { cost: scan }],
  ['.lastIndexOf', 'string, string -> int', lastIndexOf, { cost: scan }],
  ['.lastIndexOf', 'string, string, int -> int', lastIndexOf, { cost: scan }],
  ['.lowerAscii', 'string -> string', (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()), rewriting],
  ['.upperAscii', 'string -> string', (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()), rewriting],
  ['.replace', 'string, string, string -> string', replace, replacing],
  ['.replace', 'string, string, string, int -> string', replace, replacing],
  ['.split', 'string, string -> list<string>', split, splitting],
  ['.split', 'string, string, int -> list<string>', split, { cost: twice }],
  ['.substring', 'string, int -> string', substring, rewriting],
  ['.substring', 'string, int, int -> string', substring, rewriting],
  ['.trim', 'string -> string', trim, rewriting],
  ['.join', 'list<string> -> string', (list: string[]) => list.join(''), joining],
  ['.join', 'list<string>, string -> string', (list: string[], separator: string) => list.join(separator), joining],
  ...since('1.29', [
    ['.format', 'string, list<dyn> -> string', (text: string, list: Value[]) => formatText(text, list), { cost: scan }],
    ['strings.quote', 'string -> string', quote, rewriting],
  ]),
];

function substring(text: string, start: bigint, end?: bigint): string {
  const runes = [...text];
  const stop = end ?? runes.length;
  return start < 0n || start > stop || stop > runes.length
    ? outOfRange()
    : runes.slice(Number(start), Number(stop)).join('');
}

function indexOf(text: string, part: string, from = 0n): bigint {
  if (part === '') return from;
  return position(text, text.indexOf(part, unitsBefore(text, from)));
}

function lastIndexOf(text: string, part: string, from?: bigint): bigint {
  const length = BigInt([...text].length);
  if (part === '') return from ?? length;
  if (from === undefined) return position(text, text.lastIndexOf(part));
  return from >= length ? -1n : position(text, text.lastIndexOf(part, unitsBefore(text, from)));
}

function unitsBefore(text: string, runes: bigint): number {
  return runes < 0n ? outOfRange() : [...text].slice(0, Number(runes)).join('').length;
}

function position(text: string, units: number): bigint {
  return BigInt(units < 0 ? -1 : [...text.slice(0, units)].length);
}

function split(text: string, separator: string, most = -1n): string[] {
  const parts = separator === '' ? [...text] : text.split(separator);
  if (most < 0n || most >= parts.length) return parts;
  const kept = Number(most) - 1;
  return most === 0n ? [] : [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

function replace(text: string, old: string, replacement: string, most = -1n): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  if (most < 0n || most >= parts.length - 1) return parts.join(replacement);
  const changed = Number(most) + 1;
  return [parts.slice(0, changed).join(replacement), ...parts.slice(changed)].join(old);
}

function trim(text: string): string {
  const units = text.split('');
  const kept = (unit: string) => !SPACE.test(unit);
  return text.slice(Math.max(0, units.findIndex(kept)), units.findLastIndex(kept) + 1);
}
