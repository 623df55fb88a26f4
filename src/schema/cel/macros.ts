// The calls that bind a variable: `all`, `map`, `transformList`, `optMap` and their kin.
import { getOwn } from '../../manifest/json.js';
import { anyGives, CompileError, fail } from './errors.js';
import { expectType, totalCost, type Context, type Frame, type Node } from './node.js';
import { elementsOf } from './schema-types.js';
import type { Syntax } from './syntax.js';
import { BOOL, describeType, DYN, INT, isDynamic, OPEN, parameterOf, typeNamed, type Type } from './types.js';
import { compare, MapLiteral, Mapping, Optional, typeNameOf, type Value } from './values.js';

/** One round of a loop. */
interface Round {
  key: Value;
  /** What a single variable stands for: a list's item, or a map's key. */
  item: Value;
  /** Runs a part of the loop with the round's variables set. */
  run(node: Node): Value;
}

interface Loop {
  keyType: Type;
  itemType: Type;
  /** The last argument. */
  body: Node;
}

interface Macro {
  /** How many of its arguments are variables, by the number of arguments. */
  variables: Record<number, 1 | 2>;
  /** What the server's estimate charges for a round, beyond the arguments. */
  overhead: number;
  /** Whether its last argument is a condition. */
  tests?: boolean;
  since?: string;
  type(loop: Loop): Type;
  run(rounds: Round[], body: Node): Value;
}

const QUANTIFIER = { variables: { 2: 1, 3: 2 }, tests: true, type: () => BOOL } as const;
const TRANSFORM = { variables: { 3: 2, 4: 2 }, overhead: 2 } as const;
const existsOne: Macro = { ...QUANTIFIER, overhead: 2, run: (rounds, body) => passing(rounds, body).length === 1 };
const mapped: Pick<Macro, 'type' | 'run'> = {
  type: ({ body }) => typeNamed('list', body.type),
  run: (rounds, body) => rounds.map((round) => round.run(body)),
};

const MACROS: Record<string, Macro> = {
  all: { ...QUANTIFIER, overhead: 3, run: (rounds, body) => !anyGives(false, rounds, (round) => round.run(body)) },
  exists: { ...QUANTIFIER, overhead: 4, run: (rounds, body) => anyGives(true, rounds, (round) => round.run(body)) },
  exists_one: existsOne,
  existsOne,
  map: { variables: { 2: 1, 3: 1 }, overhead: 12, ...mapped },
  transformList: { ...TRANSFORM, overhead: 12, ...mapped },
  filter: {
    variables: { 2: 1 },
    overhead: 13,
    tests: true,
    type: ({ itemType }) => typeNamed('list', itemType),
    run: (rounds, body) => passing(rounds, body).map((round) => round.item),
  },
  transformMap: {
    ...TRANSFORM,
    type: ({ keyType, body }) => typeNamed('map', keyType, body.type),
    run: (rounds, body) => mapOf(rounds.map((round) => [round.key, round.run(body)])),
  },
  transformMapEntry: {
    ...TRANSFORM,
    type: ({ body }) => expectType(body, typeNamed('map', OPEN, OPEN), 'an entry').type,
    run: (rounds, body) => mapOf(rounds.flatMap((round) => entriesOf(round.run(body)))),
  },
  sortBy: {
    variables: { 2: 1 },
    overhead: 12,
    since: '1.34',
    type: ({ itemType }) => typeNamed('list', itemType),
    run: (rounds, body) =>
      rounds
        .map((round) => ({ item: round.item, rank: round.run(body) }))
        .sort((a, b) => compare(a.rank, b.rank))
        .map(({ item }) => item),
  },
};

/** Undefined if the call is not a macro. */
export function macro({ args: [name, target, args] }: Syntax<'rcall'>, context: Context): Node | undefined {
  if ((name === 'optMap' || name === 'optFlatMap') && args[0] && args[1] && args.length === 2) {
    return optionalMap(context.compile(target), variableName(args[0]), args[1], name === 'optFlatMap', context);
  }
  const found = getOwn(MACROS, name);
  const count = found?.variables[args.length];
  if (!found || !count) return undefined;
  context.needs(count === 2 ? `${name}() with two variables` : `${name}()`, count === 2 ? '1.32' : found.since);
  return loop(found, context.compile(target), args.slice(0, count).map(variableName), args.slice(count), context);
}

function loop(found: Macro, range: Node, [first = '', second]: string[], args: Syntax[], outer: Context): Node {
  const { type } = range;
  if (type.name !== 'list' && type.name !== 'map' && !isDynamic(type)) {
    throw new CompileError(`a value of type ${describeType(type)} cannot be iterated`);
  }
  if (first === second) throw new CompileError(`the variable ${first} is declared twice`);
  const [keyType, itemType] = [type.name === 'list' ? INT : parameterOf(type), parameterOf(type)];
  const elements = range.schema && elementsOf(range.schema);
  const [middle, firstSlot] = second
    ? outer.declare(first, keyType)
    : outer.declare(first, itemType, type.name === 'list' ? elements : undefined);
  const [inner, secondSlot] = second ? middle.declare(second, type.parameters.at(-1) ?? DYN, elements) : [middle];
  const parts = args.map((syntax) => inner.compile(syntax));
  const [body, filter] = [...parts].reverse() as [Node, Node?];
  if (filter) expectType(filter, BOOL, 'a condition');
  if (found.tests) expectType(body, BOOL, 'a condition');
  const result = found.type({ keyType, itemType, body });
  const roundOf = (frame: Frame, key: Value, item: Value, value: () => Value): Round => ({
    key,
    item,
    run(node) {
      frame.spend(1);
      frame.slots[firstSlot] = second ? key : item;
      if (secondSlot !== undefined) frame.slots[secondSlot] = value();
      return node.run(frame);
    },
  });
  return {
    type: result,
    cost: range.cost + 1 + (range.size && range.size * (found.overhead + totalCost(parts))),
    size: result === BOOL ? 1 : range.size,
    run(frame) {
      const over = range.run(frame);
      const rounds = Array.isArray(over)
        ? over.map((item, index) => roundOf(frame, BigInt(index), item, () => item))
        : mappingOf(over)
            .keys()
            .map((key) => roundOf(frame, key, key, () => mappingOf(over).get(key) ?? null));
      frame.spend(rounds.length / 10);
      return found.run(filter ? passing(rounds, filter) : rounds, body);
    },
  };
}

function optionalMap(target: Node, name: string, syntax: Syntax, flat: boolean, outer: Context): Node {
  const optional = typeNamed('optional', OPEN);
  const [inner, slot] = outer.declare(name, parameterOf(expectType(target, optional, 'the mapped value').type));
  const body = inner.compile(syntax);
  return {
    type: flat ? expectType(body, optional, 'the result of optFlatMap').type : typeNamed('optional', body.type),
    cost: target.cost + body.cost,
    size: 0,
    run(frame) {
      const held = target.run(frame);
      if (!(held instanceof Optional)) return fail('the mapped value is not optional');
      if (held.value === undefined) return held;
      frame.slots[slot] = held.value;
      return flat ? body.run(frame) : new Optional(body.run(frame));
    },
  };
}

function variableName(syntax: Syntax): string {
  if (syntax.op !== 'id') throw new CompileError('the variable of a macro must be a plain name');
  return syntax.args;
}

function passing(rounds: Round[], test: Node): Round[] {
  return rounds.filter((round) => anyGives(true, [round], () => round.run(test)));
}

function mappingOf(value: Value): Mapping {
  return value instanceof Mapping ? value : fail(`a value of type ${typeNameOf(value)} cannot be iterated`);
}

function entriesOf(value: Value): [Value, Value][] {
  const mapping = mappingOf(value);
  return mapping.keys().map((key) => [key, mapping.get(key) ?? null]);
}

function mapOf(entries: [Value, Value][]): Value {
  const made = new MapLiteral();
  for (const [key, value] of entries) made.set(key, value);
  return made.size === entries.length ? made : fail('a key is inserted twice');
}
