import { didYouMean } from '../../formats/wording.js';
import { CompileError, EvaluationError, fail } from './errors.js';
import { functionNames, overloadsOf } from './library/index.js';
import type { Overload } from './library/overload.js';
import { totalCost, type Context, type Node } from './node.js';
import { describeType, DYN, isParameter, resultFor, type Type } from './types.js';
import { sizeOf, typeNameOf, type Value } from './values.js';

const SIZED = ['bytes', 'dyn', 'list', 'map', 'string'];

/**
 * Calls a function, an operator or, where the name starts with a dot, a method of the first argument.
 * `text` is the argument that may be checked early, a pattern or a time, where it is a literal.
 */
export function call(name: string, args: readonly Node[], context: Context, text?: string): Node {
  const given = args.map(({ type }) => type);
  const candidates = overloadsOf(name).flatMap((overload) => {
    const result = resultFor(overload.parameters, overload.result, given);
    return result ? [{ overload, result }] : [];
  });
  const [first] = candidates;
  if (!first) throw new CompileError(whyNoneFits(name, given));
  const overloads = candidates.map(({ overload }) => overload);
  context.needs(shown(name), first.overload.since);
  if (text !== undefined) checkLiteral(first.overload, text);
  const sizes = args.map(({ size }) => size);
  const each = (measure: (overload: Overload) => number) => overloads.map((one) => measure(one) || 0);
  return {
    type: candidates.every(({ result }) => describeType(result) === describeType(first.result)) ? first.result : DYN,
    cost: totalCost(args) + Math.max(...each((overload) => Math.ceil(overload.cost?.(...sizes) ?? 1))),
    // Where several overloads fit, the server leaves out those that set no limit.
    size: SIZED.includes(first.result.name) ? Math.min(...each((overload) => overload.size?.(...sizes) ?? 0)) : 1,
    run(frame) {
      const values = args.map((arg) => arg.run(frame));
      const overload =
        overloads.find(({ parameters }) => values.every((value, index) => fits(value, parameters[index]))) ??
        fail(`${shown(name)} does not take (${values.map(typeNameOf).join(', ')})`);
      frame.spend((overload.work ?? overload.cost)?.(...values.map(sizeOf)) ?? 1);
      const result = overload.run(...(values as never[]));
      frame.spend(sizeOf(result) / 10);
      return result;
    },
  };
}

function fits(value: Value, type: Type = DYN): boolean {
  if (isParameter(type) || type.name === 'dyn') return true;
  if (typeNameOf(value) !== type.name) return false;
  return !Array.isArray(value) || value[0] === undefined || fits(value[0], type.parameters[0]);
}

function checkLiteral(overload: Overload, text: string): void {
  try {
    overload.checkLiteral?.(text);
  } catch (error) {
    throw error instanceof EvaluationError ? new CompileError(error.message) : error;
  }
}

function whyNoneFits(name: string, given: readonly Type[]): string {
  if (overloadsOf(name).length > 0) return `${shown(name)} does not take (${given.map(describeType).join(', ')})`;
  const meant = didYouMean(name, functionNames());
  return `there is no function ${shown(name)}${meant ? ` (did you mean ${shown(meant)}?)` : ''}`;
}

function shown(name: string): string {
  return /\w/.test(name) && name !== 'in' ? `${name}()` : `"${name}"`;
}
