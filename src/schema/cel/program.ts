import type { Structural } from '../crd/structural.js';
import { Compiler, type Usage } from './compile.js';
import { CompileError, EvaluationError, Undecided, UnknownValue } from './errors.js';
import { Frame } from './node.js';
import { parse } from './syntax.js';
import { describeType, type Type } from './types.js';
import type { Value } from './values.js';

/** What the server allows one rule. Our count of steps is close to the server's cost, but not the same. */
const MOST_STEPS = 1_000_000;
const LONGEST_QUOTE = 300;

export interface Program {
  /** The server's estimate of its greatest cost, or less. */
  cost: number;
  /** Whether it reads the variable at this place in the list. */
  reads(variable: number): boolean;
  features: Usage['features'];
  /** `values` gives the variables in order. `budget`, shared by several runs, is drawn on. */
  run(values: () => Value[], budget?: { steps: number }): Outcome;
}

export type Outcome =
  | { type: 'value'; value: Value }
  /** The server's evaluation fails too. */
  | { type: 'error'; reason: string }
  | { type: 'undecided'; reason: string }
  | { type: 'unknown' };

export interface Failure {
  /** `invalid` where the server does not compile it either. */
  failure: 'invalid' | 'unsupported';
  reason: string;
}

/** `results` are the names of the types that the expression may have. */
export function compileProgram(
  source: string,
  variables: readonly { name: string; type: Type; schema?: Structural }[],
  results: readonly [string, ...string[]],
): Program | Failure {
  const usage: Usage = { slots: new Set(), features: new Map() };
  try {
    const node = new Compiler(variables, usage).compile(parse(source));
    if (node.type.name !== 'open' && !results.includes(node.type.name)) {
      throw new CompileError(`it must be of type ${results[0]}, but is of type ${describeType(node.type)}`);
    }
    return {
      cost: node.cost,
      reads: (variable) => usage.slots.has(variable),
      features: usage.features,
      run(values, budget = { steps: MOST_STEPS }) {
        const allowed = Math.min(MOST_STEPS, budget.steps);
        const frame = new Frame(allowed);
        try {
          frame.slots.push(...values());
          return { type: 'value', value: node.run(frame) };
        } catch (error) {
          return outcomeOf(error);
        } finally {
          budget.steps -= allowed - Math.max(0, frame.budget);
        }
      },
    };
  } catch (error) {
    if (error instanceof CompileError) return { failure: 'invalid', reason: error.message };
    return { failure: 'unsupported', reason: reasonOf(error) };
  }
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof UnknownValue) return { type: 'unknown' };
  if (error instanceof EvaluationError) return { type: 'error', reason: error.message };
  return { type: 'undecided', reason: reasonOf(error) };
}

function reasonOf(error: unknown): string {
  if (error instanceof Undecided) return error.message;
  // The stack, a string or a list has outgrown what the engine allows.
  if (error instanceof RangeError) return 'it is too large';
  throw error;
}

/** A rule or its message, on one line. */
export function quoteRule(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}
