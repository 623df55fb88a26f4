import { compilePattern, isTooSlow } from '../../../formats/pattern.js';
import { fail, Undecided } from '../errors.js';
import { first, scan, type Definition } from './overload.js';

const searching = { cost: (text = 0, pattern = 0) => scan(text + 1) * Math.ceil(pattern / 4), checkLiteral: compiled };
const finding = { ...searching, size: first };
const matches = (text: string, source: string) => compiled(source, text).test(text);

export const patterns: Definition[] = [
  ['.matches', 'string, string -> bool', matches, searching],
  ['matches', 'string, string -> bool', matches, { work: searching.cost }],
  ['.find', 'string, string -> string', (text: string, source: string) => findAll(text, source, 1n)[0] ?? '', finding],
  ['.findAll', 'string, string -> list<string>', findAll, finding],
  ['.findAll', 'string, string, int -> list<string>', findAll, finding],
];

function compiled(source: string, text = '') {
  const pattern = compilePattern(source);
  if (typeof pattern === 'string') return fail(`a regular expression is invalid (${pattern})`);
  if (isTooSlow(pattern, text)) throw new Undecided('a regular expression would take too long');
  return pattern;
}

function findAll(text: string, source: string, most = -1n): string[] {
  const matcher = compiled(source, text).matcher(text);
  const found: string[] = [];
  for (let end = -1; BigInt(found.length) !== most && matcher.find(); end = matcher.end()) {
    // Go passes over an empty match that directly follows another match.
    if (matcher.end() !== end) found.push(matcher.group() ?? '');
  }
  return found;
}
