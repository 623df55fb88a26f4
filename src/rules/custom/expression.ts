import { EVERY } from '../../formats/path-pattern.js';
import type { FieldPath } from '../../manifest/field.js';
import { READS_NULL } from '../../schema/cel/access.js';
import { fromJson } from '../../schema/cel/from-json.js';
import { compileProgram, quoteRule } from '../../schema/cel/program.js';
import { DYN } from '../../schema/cel/types.js';
import { readPath } from './paths.js';
import type { Check, Source } from './source.js';

const VARIABLES = ['object', 'oldObject'].map((name) => ({ name, type: DYN }));
const OLD_OBJECT = 1;

export function expressionCheck(source: Source): Check {
  const { name, expression = '' } = source.setting;
  const program = compileProgram(expression, VARIABLES, ['bool', 'dyn']);
  if ('failure' in program) source.refuse(['expression'], `does not compile: ${program.reason}`);
  const path = placeOf(source);
  return ({ object, old }, report) => {
    const field = object.at(path);
    const needsOldObject = (failure: string) => !old && program.reads(OLD_OBJECT) && failure === READS_NULL;
    const outcome = program.run(() => [fromJson(object.value), fromJson(old?.value)]);
    if (outcome.type === 'unknown' || (outcome.type === 'value' && outcome.value === true)) return;
    if (outcome.type === 'undecided' || (outcome.type === 'value' && outcome.value !== false)) {
      const reason = outcome.type === 'undecided' ? outcome.reason : 'it does not give a boolean';
      report(field, `was not checked by the rule ${name}, as ${reason}`, { notChecked: true });
    } else if (outcome.type === 'value') {
      report(field, `breaks the rule ${quoteRule(expression)}`);
    } else if (!needsOldObject(outcome.reason)) {
      // A reason may quote a pattern, which the expression may have taken from the object.
      report(field, `makes the rule ${quoteRule(expression)} fail${object.secret ? '' : `, as ${outcome.reason}`}`);
    }
  };
}

function placeOf(source: Source): FieldPath {
  const { path } = source.setting;
  const pattern = path === undefined ? [] : readPath(source, ['path'], path);
  return pattern.every((step) => step !== EVERY)
    ? pattern
    : source.refuse(['path'], 'must name one field, with no "*"');
}
