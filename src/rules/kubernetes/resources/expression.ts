import type { Field } from '../../../manifest/field.js';
import type { Report } from '../../rule.js';

/** A required CEL expression. */
export function checkExpression(expression: Field, report: Report): void {
  if (expression.string.trim() === '') report(expression, 'needs a CEL expression');
}
