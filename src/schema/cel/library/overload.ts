import { parseTypes, type Type } from '../types.js';
import type { Tagged, Value } from '../values.js';

/** Takes the sizes of the arguments. */
type Measure = (...sizes: number[]) => number;

interface Traits {
  /** As the server estimates it, or less. The default is 1. */
  cost?: Measure;
  /** The steps that it counts against our bound, where those exceed `cost`. */
  work?: Measure;
  /** Of the result. */
  size?: Measure;
  /** The release of Kubernetes that brought it. */
  since?: string;
  /** Fails for a literal pattern or time that the server refuses when it compiles the expression. */
  checkLiteral?(text: string): unknown;
}

export interface Overload extends Traits {
  parameters: Type[];
  result: Type;
  run(...values: never[]): Value;
}

/**
 * A function, an operator, or a method if its name starts with a dot. The signature reads `string, int -> bool`, and
 * a method's receiver comes first.
 */
export type Definition = [name: string, signature: string, run: Overload['run'], traits?: Traits];

export function overloadOf([, signature, run, traits]: Definition): Overload {
  const types = parseTypes(signature.replace('->', ''));
  return { ...traits, parameters: types.slice(0, -1), result: types.at(-1) as Type, run };
}

export function since(release: string, definitions: Definition[]): Definition[] {
  return definitions.map(([name, signature, run, traits]) => [name, signature, run, { ...traits, since: release }]);
}

/** The cost of reading a text once. */
export const scan = (size = 0) => Math.ceil(size / 10);
export const first = (size = 0) => size;
export const product = (a = 0, b = 0) => a * b;

/** For a result to whose size the server's estimate sets no limit. */
export const UNBOUNDED = { size: () => Infinity };

export const ORDERED = ['bool', 'bytes', 'double', 'duration', 'int', 'string', 'timestamp', 'uint'];

export function comparisons<Data>(type: string, order: (a: Data, b: Data) => number): Definition[] {
  return [
    ['.isGreaterThan', `${type}, ${type} -> bool`, (a: Tagged<Data>, b: Tagged<Data>) => order(a.data, b.data) > 0],
    ['.isLessThan', `${type}, ${type} -> bool`, (a: Tagged<Data>, b: Tagged<Data>) => order(a.data, b.data) < 0],
    ['.compareTo', `${type}, ${type} -> int`, (a: Tagged<Data>, b: Tagged<Data>) => BigInt(order(a.data, b.data))],
  ];
}
