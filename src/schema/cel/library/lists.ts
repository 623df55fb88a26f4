import { anyGives, fail, Undecided } from '../errors.js';
import { compare, duration, equal, int, uint, type Tagged, type Value } from '../values.js';
import { contains } from './operators.js';
import { first, ORDERED, product, since, type Definition } from './overload.js';

const MOST_IN_RANGE = 1_000_000n;
const linear = { cost: first };
const quadratic = { cost: (a = 0, b = 0) => 1 + product(a, b) };
const total = (amounts: Tagged<bigint>[]) => amounts.reduce((sum, { data }) => sum + data, 0n);
const containsAll = (list: Value[], others: Value[]) => !anyGives(false, others, (other) => contains(list, other));
const sorted = (list: Value[]) => list.toSorted(compare);
const extreme = (list: Value[], sign: number) =>
  list.length > 0
    ? list.reduce((best, item) => (compare(item, best) * sign > 0 ? item : best))
    : fail('a list is empty');

export const lists: Definition[] = [
  ...ORDERED.flatMap((type): Definition[] => [
    ['.isSorted', `list<${type}> -> bool`, (list: Value[]) => equal(sorted(list), list), linear],
    ['.min', `list<${type}> -> ${type}`, (list: Value[]) => extreme(list, -1), linear],
    ['.max', `list<${type}> -> ${type}`, (list: Value[]) => extreme(list, 1), linear],
    ['.sort', `list<${type}> -> list<${type}>`, sorted, { work: first, since: '1.34' }],
  ]),
  ['.sum', 'list<int> -> int', (list: bigint[]) => int(list.reduce((sum, item) => sum + item, 0n)), linear],
  ['.sum', 'list<uint> -> uint', (list: Tagged<bigint>[]) => uint(total(list)), linear],
  ['.sum', 'list<double> -> double', (list: number[]) => list.reduce((sum, item) => sum + item, 0), linear],
  ['.sum', 'list<duration> -> duration', (list: Tagged<bigint>[]) => duration(total(list)), linear],
  ['.indexOf', 'list<A>, A -> int', (list: Value[], a: Value) => BigInt(list.findIndex((b) => equal(b, a))), linear],
  [
    '.lastIndexOf',
    'list<A>, A -> int',
    (list: Value[], a: Value) => BigInt(list.findLastIndex((b) => equal(b, a))),
    linear,
  ],
  ...since('1.29', [
    ['sets.contains', 'list<A>, list<A> -> bool', containsAll, quadratic],
    [
      'sets.equivalent',
      'list<A>, list<A> -> bool',
      (a: Value[], b: Value[]) => containsAll(a, b) && containsAll(b, a),
      { cost: (a, b) => 1 + 2 * product(a, b) },
    ],
    [
      'sets.intersects',
      'list<A>, list<A> -> bool',
      (a: Value[], b: Value[]) => anyGives(true, a, (item) => contains(b, item)),
      quadratic,
    ],
  ]),
  ...since('1.34', [
    ['.slice', 'list<A>, int, int -> list<A>', slice],
    ['.flatten', 'list<list<A>> -> list<A>', (list: Value[]) => flatten(list, 1n)],
    ['.flatten', 'list<dyn>, int -> list<dyn>', flatten],
    ['.distinct', 'list<A> -> list<A>', distinct, { work: (size = 0) => size * size }],
    ['.reverse', 'list<A> -> list<A>', (list: Value[]) => list.toReversed()],
    ['lists.range', 'int -> list<int>', range],
  ]),
];

function slice(list: Value[], start: bigint, end: bigint): Value[] {
  return start < 0n || start > end || end > list.length
    ? fail('a slice is out of range')
    : list.slice(Number(start), Number(end));
}

function flatten(list: Value[], depth: bigint): Value[] {
  if (depth < 0n) return fail('a depth is negative');
  return depth === 0n ? list : list.flatMap((item) => (Array.isArray(item) ? flatten(item, depth - 1n) : [item]));
}

function distinct(list: Value[]): Value[] {
  return list.filter((item, index) => list.findIndex((other) => equal(other, item)) === index);
}

function range(count: bigint): Value[] {
  if (count > MOST_IN_RANGE) throw new Undecided('it builds too long a list');
  return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
}
