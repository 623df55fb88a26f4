import { CompileError } from './errors.js';
import { expectType, totalCost, type Context, type Node } from './node.js';
import { unwrapOptional, type Syntax } from './syntax.js';
import { describeType, DYN, join, OPEN, parameterOf, typeNamed, type Type } from './types.js';
import { MapLiteral, Optional, sizeOf, typeNameOf, uint, type Value } from './values.js';

export function constant(value: Value): Node {
  return { type: typeNamed(typeNameOf(value)), run: () => value, cost: 0, size: sizeOf(value) };
}

export function literal({ args: value }: Syntax<'value'>, sign: 1n | -1n = 1n): Node {
  if (typeof value === 'bigint') {
    if (BigInt.asIntN(64, value * sign) !== value * sign) throw new CompileError(`${value} is too large for an int`);
    return constant(value * sign);
  }
  return constant(
    typeof value !== 'object' || value === null || value instanceof Uint8Array ? value : uint(value.value),
  );
}

/** Only the list that `format` takes may hold values of several types. */
export function list({ args }: Syntax<'list'>, context: Context, mixed = false): Node & { items: Node[] } {
  const items = args.map(unwrapOptional).map(({ syntax, optional }) => element(syntax, optional, context));
  return {
    items,
    type: typeNamed('list', mixed ? DYN : commonType(items, 'the items of a list')),
    cost: 10 + totalCost(items),
    size: items.length,
    run(frame) {
      frame.spend(items.length / 10);
      return items.map((item) => item.read(item.run(frame))).filter((value) => value !== undefined);
    },
  };
}

export function map({ args }: Syntax<'map'>, context: Context): Node {
  const entries = args.map(([written, value]) => {
    const { syntax, optional } = unwrapOptional(written);
    return { key: context.compile(syntax), value: element(value, optional, context) };
  });
  const [keys, values] = [entries.map(({ key }) => key), entries.map(({ value }) => value)];
  return {
    type: typeNamed('map', commonType(keys, 'the keys of a map'), commonType(values, 'the values of a map')),
    cost: 30 + totalCost(keys) + totalCost(values),
    size: entries.length,
    run(frame) {
      frame.spend(entries.length);
      const made = new MapLiteral();
      for (const { key, value } of entries) {
        const content = value.read(value.run(frame));
        if (content !== undefined) made.set(key.run(frame), content);
      }
      return made;
    },
  };
}

function element(syntax: Syntax, optional: boolean, context: Context) {
  const node = context.compile(syntax);
  if (optional) expectType(node, typeNamed('optional', OPEN), 'an entry marked with "?"');
  const read = (value: Value) => (optional && value instanceof Optional ? value.value : value);
  return { ...node, type: optional ? parameterOf(node.type) : node.type, read };
}

function commonType(nodes: readonly Node[], role: string): Type {
  return nodes.reduce((common, { type }) => {
    const joined = join(common, type);
    if (joined) return joined;
    throw new CompileError(`${role} must be of one type, but are ${describeType(common)} and ${describeType(type)}`);
  }, OPEN);
}
