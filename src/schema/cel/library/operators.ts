import { anyGives, fail } from '../errors.js';
import {
  compare,
  duration,
  equal,
  int,
  timestamp,
  uint,
  unordered,
  type Mapping,
  type Tagged,
  type Value,
} from '../values.js';
import { ORDERED, scan, since, type Definition } from './overload.js';

type Amount = Tagged<bigint>;

const NUMBERS = ['int', 'uint', 'double'];
const nonZero = (divisor: bigint) => divisor || fail('it divides by zero');
const ARITHMETIC: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / nonZero(b),
  '%': (a, b) => a % nonZero(b),
};
const RELATIONS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

const comparing = { cost: (a = 0, b = 0) => scan(Math.min(a, b)) };
const joining = { cost: (a = 0, b = 0) => scan(a + b), size: (a = 0, b = 0) => a + b };

export const operators: Definition[] = [
  ['!', 'bool -> bool', (a: boolean) => !a],
  ['==', 'A, A -> bool', equal, comparing],
  ['!=', 'A, A -> bool', (a: Value, b: Value) => !equal(a, b), comparing],
  ['in', 'A, list<A> -> bool', (a: Value, list: Value[]) => contains(list, a), { cost: (_, size = 0) => size }],
  ['in', 'A, map<A, B> -> bool', (key: Value, map: Mapping) => map.get(key) !== undefined],
  ...Object.entries(RELATIONS).flatMap(([name, holds]): Definition[] => {
    const run = (a: Value, b: Value) => holds(compare(a, b));
    const mixed = NUMBERS.flatMap((a) => NUMBERS.filter((b) => b !== a).map((b) => `${a}, ${b} -> bool`));
    return [
      ...ORDERED.map((type): Definition => [name, `${type}, ${type} -> bool`, run, comparing]),
      ...since(
        '1.28',
        mixed.map((signature) => [name, signature, run]),
      ),
    ];
  }),
  ...Object.entries(ARITHMETIC).flatMap(([name, work]): Definition[] => [
    [name, 'int, int -> int', (a: bigint, b: bigint) => int(work(a, b))],
    [name, 'uint, uint -> uint', (a: Amount, b: Amount) => uint(work(a.data, b.data))],
  ]),
  ['+', 'double, double -> double', (a: number, b: number) => a + b],
  ['-', 'double, double -> double', (a: number, b: number) => a - b],
  ['*', 'double, double -> double', (a: number, b: number) => a * b],
  ['/', 'double, double -> double', (a: number, b: number) => a / b],
  ['-', 'int -> int', (a: bigint) => int(-a)],
  ['-', 'double -> double', (a: number) => -a],
  ['+', 'string, string -> string', (a: string, b: string) => a + b, joining],
  ['+', 'bytes, bytes -> bytes', (a: Uint8Array, b: Uint8Array) => Buffer.concat([a, b]), joining],
  ['+', 'list<A>, list<A> -> list<A>', concatenate, { size: joining.size }],
  ['+', 'duration, duration -> duration', (a: Amount, b: Amount) => duration(a.data + b.data)],
  ['-', 'duration, duration -> duration', (a: Amount, b: Amount) => duration(a.data - b.data)],
  ['+', 'timestamp, duration -> timestamp', (a: Amount, b: Amount) => timestamp(a.data + b.data)],
  ['+', 'duration, timestamp -> timestamp', (a: Amount, b: Amount) => timestamp(a.data + b.data)],
  ['-', 'timestamp, duration -> timestamp', (a: Amount, b: Amount) => timestamp(a.data - b.data)],
  ['-', 'timestamp, timestamp -> duration', (a: Amount, b: Amount) => duration(a.data - b.data)],
  ...['size', '.size'].flatMap((name): Definition[] => [
    [name, 'string -> int', (text: string) => BigInt([...text].length), { work: scan }],
    [name, 'bytes -> int', (bytes: Uint8Array) => BigInt(bytes.length)],
    [name, 'list<A> -> int', (list: Value[]) => BigInt(list.length)],
    [name, 'map<A, B> -> int', (map: Mapping) => BigInt(map.size)],
  ]),
];

export function contains(list: Value[], value: Value): boolean {
  return anyGives(true, list, (item) => equal(value, item));
}

/** To a `set` or a `map` list, an item is added only once. */
function concatenate(a: Value[], b: Value[]): Value[] {
  const identify = unordered.get(a);
  if (!identify) return a.concat(b);
  const merged = [...new Map(a.concat(b).map((item) => [identify(item), item])).values()];
  unordered.set(merged, identify);
  return merged;
}
