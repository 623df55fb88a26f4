// CEL in built-in kinds. Its syntax and its variables are checked; its functions and types are left to the server.
import { listOf } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { CompileError, Undecided } from '../../../schema/cel/errors.js';
import type { Syntax } from '../../../schema/cel/syntax.js';
import type { Report } from '../../rule.js';

const MACROS = /^(?:all|exists|exists_one|existsOne|map|filter|transform\w+|sortBy|optMap|optFlatMap|bind)$/;
const TYPES = /^(?:u?int|double|bool|string|bytes|list|map|type|dyn|\w+_type|google|kubernetes|net|__\w+)$/;

let parse: ((source: string) => Syntax) | undefined;

/** The `prepare` of each rule that checks expressions. */
export async function loadCel(): Promise<void> {
  parse ??= (await import('../../../schema/cel/syntax.js')).parse;
}

/** A required expression, which may read `variables`. */
export function checkExpression(expression: Field, variables: readonly string[], report: Report): void {
  if (expression.string.trim() === '') return report(expression, 'needs a CEL expression');
  try {
    const stranger = freeNames(parse?.(expression.string)).find(
      (name) => !variables.includes(name) && !TYPES.test(name),
    );
    if (stranger) report(expression, `reads ${stranger}, but can read only ${listOf(variables, 'and')}`);
  } catch (error) {
    if (error instanceof CompileError) report(expression, `cannot be compiled: ${error.message}`);
    else if (error instanceof Undecided) report(expression, error.message, { notChecked: true });
    else throw error;
  }
}

/** The names that no macro binds. One before a call is left out, as it may be a library, as in `sets.contains`. */
function freeNames(part: unknown): string[] {
  if (Array.isArray(part)) return part.flatMap(freeNames);
  if (typeof part !== 'object' || part === null || !('op' in part)) return [];
  const syntax = part as Syntax;
  if (syntax.op === 'id') return [syntax.args];
  if (syntax.op !== 'rcall') return freeNames(syntax.args);
  const [method, receiver, operands] = syntax.args;
  const bound = MACROS.test(method) ? operands.slice(0, -1).flatMap((item) => (item.op === 'id' ? item.args : [])) : [];
  return [
    ...(receiver.op === 'id' ? [] : freeNames(receiver)),
    ...freeNames(operands).filter((name) => !bound.includes(name)),
  ];
}
