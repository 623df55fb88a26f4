import type { Structural } from '../crd/structural.js';
import { CompileError, Undecided } from './errors.js';
import { largestSize } from './schema-types.js';
import type { Syntax } from './syntax.js';
import { describeType, join, type Type } from './types.js';
import type { Value } from './values.js';

/** A part of an expression, typed and ready to run. */
export interface Node {
  type: Type;
  run(frame: Frame): Value;
  /** The server's estimate of the greatest cost, or less where we cannot follow it. */
  cost: number;
  /** The same for the value's size. */
  size: number;
  /** Set where the node is a path into the object. */
  schema?: Structural;
}

export interface Context {
  compile(syntax: Syntax): Node;
  /** A context with one more variable, and the slot of the frame that holds it. */
  declare(name: string, type: Type, schema?: Structural): [Context, number];
  /** Notes that the expression uses something that came with a release of Kubernetes. */
  needs(feature: string, release: string | undefined): void;
}

/** The state of one evaluation. */
export class Frame {
  readonly slots: Value[] = [];

  constructor(public budget: number) {}

  spend(cost: number): void {
    this.budget -= cost;
    if (this.budget < 0) throw new Undecided('it takes too many steps');
  }
}

export function sizeAt(schema: Structural | undefined): number {
  return schema ? largestSize(schema) : 0;
}

export function expectType(node: Node, type: Type, role: string): Node {
  if (join(node.type, type)) return node;
  throw new CompileError(`${role} must be of type ${describeType(type)}, but is of type ${describeType(node.type)}`);
}

export function totalCost(nodes: readonly Node[]): number {
  return nodes.reduce((sum, node) => sum + node.cost, 0);
}
