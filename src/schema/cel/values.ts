import { getOwn, sameJson, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import { anyGives, fail, UnknownValue } from './errors.js';

/** An `int` is a bigint and a `double` a number. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Value[] | Mapping | Optional | Tagged;

/** A value of any other type, such as a `uint`, a duration or a URL. Two of a type are equal if their identities are. */
export class Tagged<Data = unknown> {
  constructor(
    readonly type: string,
    readonly data: Data,
    readonly identity: unknown = data,
  ) {}
}

export class Optional {
  constructor(readonly value?: Value) {}
}

/** A map or an object. */
export abstract class Mapping {
  abstract readonly size: number;
  /** The members that rules cannot read, as the schema gives them no type. They still count in a comparison. */
  abstract readonly hidden: JsonObject;
  abstract keys(): Value[];
  abstract get(key: Value): Value | undefined;
}

export class MapLiteral extends Mapping {
  readonly hidden = {};
  private readonly entries = new Map<unknown, [Value, Value]>();

  get size(): number {
    return this.entries.size;
  }

  keys(): Value[] {
    return [...this.entries.values()].map(([key]) => key);
  }

  get(key: Value): Value | undefined {
    return this.entries.get(keyOf(key))?.[1];
  }

  set(key: Value, value: Value): void {
    this.entries.set(keyOf(key), [key, value]);
  }
}

function keyOf(key: Value): unknown {
  const number = numberOf(key);
  return typeof number === 'number' && Number.isInteger(number) ? BigInt(number) : (number ?? key);
}

/** The lists whose schema says `set` or `map`, each with what tells its items apart. Their order does not count. */
export const unordered = new WeakMap<Value[], (item: Value) => unknown>();

export function typeNameOf(value: Value): string {
  if (typeof value !== 'object') return PRIMITIVES[typeof value] ?? '';
  if (value === null) return 'null';
  if (value instanceof Tagged) return value.type;
  if (value instanceof Mapping) return 'map';
  if (value instanceof Optional) return 'optional';
  return Array.isArray(value) ? 'list' : 'bytes';
}

const PRIMITIVES: Record<string, string> = { boolean: 'bool', bigint: 'int', number: 'double', string: 'string' };

/** For the bound on cost. */
export function sizeOf(value: Value): number {
  if (typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array) return value.length;
  return value instanceof Mapping ? value.size : 1;
}

export function numberOf(value: Value): bigint | number | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value;
  return value instanceof Tagged && value.type === 'uint' ? (value.data as bigint) : undefined;
}

export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (a === undefined || b === undefined) return false;
  const number = numberOf(a);
  if (number !== undefined) return number == numberOf(b);
  if (a instanceof Tagged) return b instanceof Tagged && a.type === b.type && a.identity === b.identity;
  if (a instanceof Optional) return b instanceof Optional && equal(a.value, b.value);
  if (a instanceof Mapping) return b instanceof Mapping && equalMappings(a, b);
  if (Array.isArray(a)) return Array.isArray(b) && equalLists(a, b);
  return a instanceof Uint8Array && b instanceof Uint8Array && Buffer.compare(a, b) === 0;
}

function equalLists(a: Value[], b: Value[]): boolean {
  if (a.length !== b.length) return false;
  const identify = unordered.get(a);
  if (!identify) return !anyGives(false, a.keys(), (index) => equal(a[index], b[index]));
  const items = new Map(a.map((item) => [identify(item), item]));
  return !anyGives(false, b, (item) => equal(items.get(identify(item)), item));
}

function equalMappings(a: Mapping, b: Mapping): boolean {
  if (a.size !== b.size || anyGives(false, a.keys(), (key) => equal(a.get(key), b.get(key)))) return false;
  const others = b.hidden;
  return !anyGives(false, Object.entries(a.hidden), ([key, value]) => {
    const other = getOwn(others, key);
    if (holdsUnknown(value) || holdsUnknown(other)) throw new UnknownValue();
    // The server passes over a hidden member that the other side lacks.
    return other === undefined || sameJson(value, other);
  });
}

/** Below, at or above zero, for two numbers or two values of one ordered type. */
export function compare(a: Value, b: Value): number {
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) {
    return Number.isNaN(x) || Number.isNaN(y) ? fail('NaN has no order') : x < y ? -1 : Number(x > y);
  }
  if (typeNameOf(a) === typeNameOf(b)) {
    if (typeof a === 'boolean') return Number(a) - Number(b);
    if (typeof a === 'string' || a instanceof Uint8Array)
      return Buffer.compare(Buffer.from(a), Buffer.from(b as string));
    if (a instanceof Tagged && typeof a.data === 'bigint') return compare(a.data, (b as Tagged<bigint>).data);
  }
  return fail(`${typeNameOf(a)} and ${typeNameOf(b)} have no order`);
}

export function int(value: bigint): bigint {
  return BigInt.asIntN(64, value) === value ? value : fail('an integer overflows');
}

export function uint(value: bigint): Tagged<bigint> {
  return BigInt.asUintN(64, value) === value ? new Tagged('uint', value) : fail('an unsigned integer overflows');
}

/** In nanoseconds. */
export function duration(value: bigint): Tagged<bigint> {
  return new Tagged('duration', int(value));
}

export const SECOND = 1_000_000_000n;

/** In nanoseconds since 1970. */
export function timestamp(value: bigint): Tagged<bigint> {
  const inRange = value >= -62_135_596_800n * SECOND && value < 253_402_300_800n * SECOND;
  return inRange ? new Tagged('timestamp', value) : fail('a timestamp is out of range');
}
