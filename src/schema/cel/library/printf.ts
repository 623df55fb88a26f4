import { counted } from '../../../formats/wording.js';
import { CompileError, fail } from '../errors.js';
import { describeType, isDynamic, type Type } from '../types.js';
import { Mapping, numberOf, Tagged, type Value } from '../values.js';
import { textOf } from './conversions.js';

const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\v': 'v',
};
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

const CLAUSE = /%%|%(?:\.(\d{1,2}))?(.?)/gs;
const WHOLE = ['int', 'uint'];
const TAKEN: Record<string, string[]> = {
  s: [...WHOLE, 'bool', 'bytes', 'double', 'duration', 'list', 'map', 'null', 'string', 'timestamp', 'type'],
  d: WHOLE,
  o: WHOLE,
  b: [...WHOLE, 'bool'],
  x: [...WHOLE, 'bytes', 'string'],
  X: [...WHOLE, 'bytes', 'string'],
  e: ['double', 'string'],
  f: ['double', 'string'],
};

/** What the server checks where both the text and the list are written out. */
export function checkFormat(text: string, types: readonly Type[]): void {
  const verbs = [...text.matchAll(CLAUSE)].flatMap(([, , verb]) => verb ?? []);
  if (verbs.length !== types.length)
    throw new CompileError(`format() needs ${counted(verbs.length, 'value')}, but is given ${types.length}`);
  for (const [index, type] of types.entries()) {
    const verb = verbs[index] ?? '';
    if (!isDynamic(type) && !TAKEN[verb]?.includes(type.name))
      throw new CompileError(`format() cannot write a value of type ${describeType(type)} as %${verb}`);
  }
}

export function quote(text: string): string {
  return `"${text.replace(/[\\"]|[^ -\uffff]/g, (unit) => (unit >= ' ' ? `\\${unit}` : unit in ESCAPES ? `\\${ESCAPES[unit]}` : unit))}"`;
}

/** As `'%s has %d'.format([a, b])`. */
export function formatText(text: string, list: Value[]): string {
  let next = 0;
  return text.replace(CLAUSE, (clause, precision: string | undefined, verb: string) => {
    if (clause === '%%') return '%';
    const value = list[next++];
    if (value === undefined) return fail('format() has too few values');
    return formatClause(verb, value, Number(precision ?? 6)) ?? fail(`format() cannot write a value as %${verb}`);
  });
}

function formatClause(verb: string, value: Value, precision: number): string | undefined {
  if (verb === 's') return Array.isArray(value) || value instanceof Mapping ? nested(value) : textOf(value);
  if (typeof value === 'number') {
    if (verb === 'e') return value.toExponential(precision);
    const digits = { minimumFractionDigits: precision, maximumFractionDigits: precision };
    return verb === 'f' ? value.toLocaleString('en-US', digits) : undefined;
  }
  const bytes = /x/i.test(verb) && (typeof value === 'string' || value instanceof Uint8Array);
  const number = verb === 'b' && typeof value === 'boolean' ? Number(value) : numberOf(value);
  const digits = bytes
    ? Buffer.from(value).toString('hex')
    : verb in RADIXES
      ? number?.toString(RADIXES[verb])
      : undefined;
  return verb === 'X' ? digits?.toUpperCase() : digits;
}

function nested(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(nested).join(', ')}]`;
  if (value instanceof Mapping) {
    return `{${value
      .keys()
      .map((key) => `${nested(key)}:${nested(value.get(key) ?? null)}`)
      .sort()
      .join(', ')}}`;
  }
  if (value instanceof Tagged && ['duration', 'timestamp'].includes(value.type))
    return `${value.type}("${textOf(value)}")`;
  if (value instanceof Uint8Array) return `b${quote(textOf(value))}`;
  return typeof value === 'string' ? quote(value) : typeof value === 'number' ? value.toFixed(6) : textOf(value);
}
