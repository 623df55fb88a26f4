// CEL in built-in kinds. Its syntax and its variables are checked; its functions and most types are left to the server.
import { listOf } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { CompileError, Undecided } from '../../../schema/cel/errors.js';
import type { Syntax } from '../../../schema/cel/syntax.js';
import type { Report } from '../../rule.js';

const MACROS = /^(?:all|exists|exists_one|existsOne|map|filter|transform\w+|sortBy|optMap|optFlatMap|bind)$/;
/** Names that need no declaring, such as types. */
const BUILT_IN =
  /^(?:variables|u?int|double|bool|string|bytes|list|map|type|dyn|\w+_type|google|kubernetes|net|__\w+)$/;

let parse: ((source: string) => Syntax) | undefined;

/** The `prepare` of each rule that checks expressions. */
export async function loadCel(): Promise<void> {
  parse ??= (await import('../../../schema/cel/syntax.js')).parse;
}

/** A required expression, which may read `variables`. A policy's own are listed as `variables.NAME`. */
export function checkExpression(expression: Field, variables: readonly string[], report: Report): Syntax | undefined {
  if (expression.string.trim() === '') return void report(expression, 'needs a CEL expression');
  try {
    const syntax = parse?.(expression.string);
    const stranger = freeNames(syntax).find((name) => !variables.includes(name) && !BUILT_IN.test(name));
    if (stranger) report(expression, `reads ${stranger}, but can read only ${listOf(variables, 'and')}`);
    return syntax;
  } catch (error) {
    if (error instanceof CompileError) report(expression, `cannot be compiled: ${error.message}`);
    else if (error instanceof Undecided) report(expression, error.message, { notChecked: true });
    else throw error;
  }
}

/** An expression that must be of the type bool. */
export function checkCondition(expression: Field, variables: readonly string[], report: Report): void {
  const syntax = checkExpression(expression, variables, report);
  if (!syntax) return;
  if (isUntyped(syntax)) report(expression, 'has no known type, but must be a bool: compare it with true');
  else if (syntax.op === 'value' && typeof syntax.args !== 'boolean') report(expression, 'must be a bool');
}

/** The server knows nothing of the fields of the objects in a request. */
function isUntyped(syntax: Syntax): boolean {
  if (syntax.op === 'id') return ['object', 'oldObject', 'params'].includes(syntax.args);
  return syntax.op === '.' && isUntyped(syntax.args[0]);
}

/** The names that no macro binds. One before a call is left out, as it may be a library, as in `sets.contains`. */
function freeNames(part: unknown): string[] {
  if (Array.isArray(part)) return part.flatMap(freeNames);
  if (typeof part !== 'object' || part === null || !('op' in part)) return [];
  const syntax = part as Syntax;
  if (syntax.op === 'id') return [syntax.args];
  if (syntax.op === '.' && syntax.args[0].args === 'variables') return [`variables.${syntax.args[1]}`];
  if (syntax.op !== 'rcall') return freeNames(syntax.args);
  const [method, receiver, operands] = syntax.args;
  const bound = MACROS.test(method) ? operands.slice(0, -1).flatMap((item) => (item.op === 'id' ? item.args : [])) : [];
  return [
    ...(receiver.op === 'id' ? [] : freeNames(receiver)),
    ...freeNames(operands).filter((name) => !bound.includes(name.replace(/\..*/, ''))),
  ];
}
