import { parseQuantity, QUANTITY_UNIT } from '../../../formats/quantity.js';
import { fail } from '../errors.js';
import { compare, Tagged } from '../values.js';
import { comparisons, scan, since, type Definition } from './overload.js';

interface Quantity {
  amount: bigint;
  /** The server goes by the spelling: `1000m` and `1.5Gi` are not integers for it, though `1.5k` is. */
  integer: boolean;
}

type Held = Tagged<Quantity>;

const EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, '': 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

const ofInt = (value: bigint): Quantity => ({ amount: value * QUANTITY_UNIT, integer: true });

export const quantities: Definition[] = since('1.28', [
  [
    'quantity',
    'string -> quantity',
    (text: string) => held(parse(text) ?? fail('a text is not a quantity')),
    { cost: scan },
  ],
  ['isQuantity', 'string -> bool', (text: string) => parse(text) !== undefined, { cost: scan }],
  ['sign', 'quantity -> int', ({ data }: Held) => BigInt(compare(data.amount, 0n))],
  ['.isInteger', 'quantity -> bool', ({ data }: Held) => integerOf(data) !== undefined],
  ['.asInteger', 'quantity -> int', ({ data }: Held) => integerOf(data) ?? fail('a quantity is not an integer')],
  ['.asApproximateFloat', 'quantity -> double', ({ data }: Held) => Number(`${data.amount}e-9`)],
  ['.add', 'quantity, quantity -> quantity', (a: Held, b: Held) => sum(a.data, b.data, 1n)],
  ['.add', 'quantity, int -> quantity', (a: Held, b: bigint) => sum(a.data, ofInt(b), 1n)],
  ['.sub', 'quantity, quantity -> quantity', (a: Held, b: Held) => sum(a.data, b.data, -1n)],
  ['.sub', 'quantity, int -> quantity', (a: Held, b: bigint) => sum(a.data, ofInt(b), -1n)],
  ...comparisons<Quantity>('quantity', (a, b) => compare(a.amount, b.amount)),
]);

function held(quantity: Quantity): Held {
  return new Tagged('quantity', quantity, quantity.amount);
}

function parse(text: string): Quantity | undefined {
  const amount = text === text.trim() ? parseQuantity(text) : undefined;
  if (amount === undefined) return undefined;
  const [, whole = '', fraction = '', suffix = ''] = /^[+-]?0*(\d*)\.?(\d*)(.*)$/.exec(text) ?? [];
  const digits = Math.max(1, whole.length) + fraction.length;
  if (suffix.endsWith('i'))
    return { amount, integer: fraction === '' && digits + 3 * ' KMGTPE'.indexOf(suffix.charAt(0)) <= 14 };
  return { amount, integer: digits <= 18 && (EXPONENTS[suffix] ?? Number(suffix.slice(1))) >= fraction.length };
}

function integerOf({ amount, integer }: Quantity): bigint | undefined {
  const value = amount / QUANTITY_UNIT;
  return integer && BigInt.asIntN(64, value) === value ? value : undefined;
}

function sum(a: Quantity, b: Quantity, sign: bigint): Held {
  const integer = b.amount === 0n ? a.integer : b.integer && (a.integer || a.amount === 0n);
  return held({ amount: a.amount + sign * b.amount, integer });
}
