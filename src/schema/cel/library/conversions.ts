import { isUtf8 } from 'node:buffer';
import { parseDuration } from '../../../formats/go.js';
import { parseTimestamp } from '../../../formats/time.js';
import { fail } from '../errors.js';
import { duration, int, SECOND, Tagged, timestamp, typeNameOf, uint, type Value } from '../values.js';
import { first, scan, UNBOUNDED, type Definition } from './overload.js';

type Amount = Tagged<bigint>;

const DOUBLE = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|inf|infinity)$|^nan$/i;
const notA = (type: string) => fail(`a text is not ${type}`);
const toDuration = (text: string) => duration(BigInt(parseDuration(text) ?? notA('a duration')));
const toTimestamp = (text: string) => timestamp(parseTimestamp(text) ?? notA('a timestamp'));
const truncated = (value: number) =>
  Math.abs(value) < 2 ** 64 ? BigInt(Math.trunc(value)) : fail('a number overflows');
const whole = (text: string, pattern: RegExp) => (pattern.test(text) ? BigInt(text) : notA('an integer'));

export const conversions: Definition[] = [
  ['dyn', 'A -> dyn', (value: Value) => value, { size: first }],
  ['type', 'A -> type', (value: Value) => new Tagged('type', typeNameOf(value))],
  ...['bool', 'bytes', 'double', 'duration', 'int', 'string', 'timestamp', 'uint'].map((type): Definition => [
    type,
    `${type} -> ${type}`,
    (value: Value) => value,
  ]),
  [
    'bool',
    'string -> bool',
    (text: string) =>
      /^(?:1|t|T|true|True|TRUE)$/.test(text) || (!/^(?:0|f|F|false|False|FALSE)$/.test(text) && notA('a boolean')),
  ],
  ['bytes', 'string -> bytes', (text: string) => Buffer.from(text), { cost: scan }],
  ['double', 'int -> double', Number],
  ['double', 'uint -> double', ({ data }: Amount) => Number(data)],
  [
    'double',
    'string -> double',
    (text: string) => (DOUBLE.test(text) ? Number(text.replace(/inf.*/i, 'Infinity')) : notA('a number')),
  ],
  ['int', 'uint -> int', ({ data }: Amount) => int(data)],
  ['int', 'double -> int', (value: number) => int(truncated(value))],
  ['int', 'string -> int', (text: string) => int(whole(text, /^[+-]?0*\d{1,20}$/))],
  ['int', 'duration -> int', ({ data }: Amount) => data],
  ['int', 'timestamp -> int', ({ data }: Amount) => splitSeconds(data)[0]],
  ['uint', 'int -> uint', uint],
  ['uint', 'double -> uint', (value: number) => uint(value < 0 ? -1n : truncated(value))],
  ['uint', 'string -> uint', (text: string) => uint(whole(text, /^0*\d{1,20}$/))],
  ['duration', 'string -> duration', toDuration, { checkLiteral: toDuration }],
  ['duration', 'int -> duration', duration],
  ['timestamp', 'string -> timestamp', toTimestamp, { checkLiteral: toTimestamp }],
  ['timestamp', 'int -> timestamp', (seconds: bigint) => timestamp(seconds * SECOND)],
  ['string', 'bytes -> string', textOf, { cost: scan }],
  ...['bool', 'double', 'duration', 'int', 'timestamp', 'uint'].map((type): Definition => [
    'string',
    `${type} -> string`,
    textOf,
    UNBOUNDED,
  ]),
];

/** As `string()` writes a scalar. */
export function textOf(value: Value): string {
  if (typeof value === 'number') return doubleText(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Uint8Array) return isUtf8(value) ? Buffer.from(value).toString() : fail('bytes are not UTF-8');
  if (!(value instanceof Tagged)) return fail(`a value of type ${typeNameOf(value)} has no text`);
  if (value.type === 'duration') return `${Number(value.data) / 1e9}s`;
  if (value.type !== 'timestamp') return String(value.identity);
  const [seconds, rest] = splitSeconds(value.data as bigint);
  const fraction = `.${String(rest).padStart(9, '0')}`.replace(/\.?0*$/, '');
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19)}${fraction}Z`;
}

/** As Go's `%g`. */
function doubleText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const plain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return plain ? String(value) : value.toExponential().replace(/(?<=e[+-])(?=\d$)/, '0');
}

/** Whole seconds, rounded down, and the nanoseconds that remain. */
export function splitSeconds(nanoseconds: bigint): [bigint, bigint] {
  const rest = ((nanoseconds % SECOND) + SECOND) % SECOND;
  return [(nanoseconds - rest) / SECOND, rest];
}
