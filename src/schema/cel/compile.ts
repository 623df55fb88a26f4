import { getOwn } from '../../manifest/json.js';
import type { Structural } from '../crd/structural.js';
import { has, index, select } from './access.js';
import { call } from './calls.js';
import { anyGives, CompileError, fail } from './errors.js';
import { overloadsOf } from './library/index.js';
import { checkFormat } from './library/printf.js';
import { constant, list, literal, map } from './literals.js';
import { macro } from './macros.js';
import { expectType, sizeAt, totalCost, type Context, type Node } from './node.js';
import { unwrapOptional, type Syntax } from './syntax.js';
import { BOOL, describeType, join, type Type } from './types.js';
import { Optional, Tagged } from './values.js';

/** What an expression turns out to use. */
export interface Usage {
  slots: Set<number>;
  /** Each feature that came with a release of Kubernetes, and that release. */
  features: Map<string, string>;
}

interface Variable {
  name: string;
  type: Type;
  schema?: Structural;
}

/** The names by which an expression refers to types. */
const TYPES: Record<string, string> = {
  ...Object.fromEntries(['bool', 'bytes', 'double', 'int', 'list', 'map', 'string', 'type', 'uint'].map((t) => [t, t])),
  null_type: 'null',
  optional_type: 'optional',
  'google.protobuf.Duration': 'duration',
  'google.protobuf.Timestamp': 'timestamp',
  'net.IP': 'ip',
  'net.CIDR': 'cidr',
};

export class Compiler implements Context {
  /** A variable's slot is its place in `variables`. */
  constructor(
    private readonly variables: readonly Variable[],
    private readonly usage: Usage,
  ) {}

  declare(name: string, type: Type, schema?: Structural): [Context, number] {
    return [new Compiler([...this.variables, { name, type, schema }], this.usage), this.variables.length];
  }

  needs(feature: string, release: string | undefined): void {
    if (release) this.usage.features.set(feature, release);
  }

  compile(syntax: Syntax): Node {
    switch (syntax.op) {
      case 'value':
        return literal(syntax);
      case 'list':
        return list(syntax, this);
      case 'map':
        return map(syntax, this);
      case 'id':
        return this.variable(syntax.args);
      case '.':
      case '.?':
        return (
          typeConstant(dottedName(syntax)) ?? select(this.compile(syntax.args[0]), syntax.args[1], syntax.op === '.?')
        );
      case '[]':
      case '[?]': {
        const key = unwrapOptional(syntax.args[1]);
        return index(this.compile(syntax.args[0]), this.compile(key.syntax), key.optional || syntax.op === '[?]');
      }
      case '&&':
      case '||':
        return logical(
          syntax.op,
          syntax.args.map((side) => expectType(this.compile(side), BOOL, `each side of "${syntax.op}"`)),
        );
      case '?:':
        return choice(this.compile(syntax.args[0]), this.compile(syntax.args[1]), this.compile(syntax.args[2]));
      case '!_':
        return this.call('!', [syntax.args]);
      case '-_':
        if (syntax.args.op === 'value' && typeof syntax.args.args === 'bigint') return literal(syntax.args, -1n);
        return this.call('-', [syntax.args]);
      case 'call':
        return syntax.args[0] === 'has' ? this.presence(syntax.args[1]) : this.call(...syntax.args);
      case 'rcall':
        return macro(syntax, this) ?? this.method(...syntax.args);
      default:
        return this.call(syntax.op, syntax.args);
    }
  }

  private variable(name: string): Node {
    const slot = this.variables.findLastIndex((variable) => variable.name === name);
    const { type, schema } = this.variables[slot] ?? {};
    if (!type) return typeConstant(name) ?? this.undeclared(name);
    this.usage.slots.add(slot);
    return { type, schema, cost: 1, size: sizeAt(schema), run: (frame) => frame.slots[slot] ?? null };
  }

  private undeclared(name: string): never {
    throw new CompileError(`there is no variable ${name}, only ${this.variables.map((one) => one.name).join(', ')}`);
  }

  private presence([field, extra]: Syntax[]): Node {
    if (field?.op !== '.' || extra) throw new CompileError('has() takes one field, as in has(a.b)');
    return has(this.compile(field.args[0]), field.args[1]);
  }

  private method(name: string, target: Syntax, args: Syntax[]): Node {
    const qualified = `${dottedName(target)}.${name}`;
    if (target.op === 'id' && overloadsOf(qualified).length > 0) return this.call(qualified, args);
    const receiver = this.compile(target);
    if (name === 'format' && args[0]?.op === 'list' && args.length === 1) {
      const [text, values] = [textOf(target), list(args[0], this, true)];
      if (text !== undefined)
        checkFormat(
          text,
          values.items.map(({ type }) => type),
        );
      return call('.format', [receiver, values], this);
    }
    const others = args.map((arg) => this.compile(arg));
    const node = call(`.${name}`, [receiver, ...others], this, textOf(args[0]));
    const [fallback] = others;
    if (!fallback || (name !== 'or' && name !== 'orValue')) return node;
    return {
      ...node,
      run(frame) {
        const held = receiver.run(frame);
        if (!(held instanceof Optional)) return fail(`.${name}() takes an optional value`);
        return held.value === undefined ? fallback.run(frame) : name === 'or' ? held : held.value;
      },
    };
  }

  private call(name: string, args: readonly Syntax[]): Node {
    return call(
      name,
      args.map((arg) => this.compile(arg)),
      this,
      textOf(args.at(-1)),
    );
  }
}

function logical(operator: '&&' | '||', sides: Node[]): Node {
  const decisive = operator === '||';
  return {
    type: BOOL,
    cost: totalCost(sides),
    size: 1,
    run: (frame) => anyGives(decisive, sides, (side) => side.run(frame)) === decisive,
  };
}

function choice(test: Node, then: Node, otherwise: Node): Node {
  expectType(test, BOOL, 'the condition before "?"');
  const type = join(then.type, otherwise.type);
  if (!type) {
    const types = `${describeType(then.type)} and ${describeType(otherwise.type)}`;
    throw new CompileError(`the two results of "?" must be of one type, but are ${types}`);
  }
  return {
    type,
    cost: test.cost + Math.max(then.cost, otherwise.cost),
    size: Math.max(then.size, otherwise.size),
    run: (frame) => (anyGives(true, [test], (node) => node.run(frame)) ? then : otherwise).run(frame),
  };
}

function typeConstant(name: string): Node | undefined {
  const type = getOwn(TYPES, name);
  return type === undefined ? undefined : { ...constant(new Tagged('type', type)), cost: 1 };
}

function dottedName(syntax: Syntax): string {
  if (syntax.op === 'id') return syntax.args;
  return syntax.op === '.' ? `${dottedName(syntax.args[0])}.${syntax.args[1]}` : '';
}

function textOf(syntax: Syntax | undefined): string | undefined {
  return syntax?.op === 'value' && typeof syntax.args === 'string' ? syntax.args : undefined;
}
