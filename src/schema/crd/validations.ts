// `x-kubernetes-validations`. This module brings in CEL, so import it only for a schema that has some.
import { Field, type FieldPath } from '../../manifest/field.js';
import { fromJson } from '../cel/from-json.js';
import { compileProgram, quoteRule, type Failure, type Program } from '../cel/program.js';
import { typeOf, visible } from '../cel/schema-types.js';
import { typeNamed } from '../cel/types.js';
import { Optional, type Value } from '../cel/values.js';
import { describeDifference, differences, type Difference } from '../compare.js';
import type { SchemaFault } from '../kind-schema.js';
import { followFieldPath } from './field-path.js';
import { NOT_CHECKED, type Tools } from './keywords.js';
import type { Place } from './place.js';
import type { Structural, Validation } from './structural.js';
import { ratcheted } from './validate.js';

const VALIDATION_RULE = 'crd/validation-rule';
export const TRANSITION_RULE = 'crd/transition-rule';
/** The place of `oldSelf` among a rule's variables. */
export const OLD_SELF = 1;

/** What the server allows all the rules of one object. */
const MOST_STEPS = 10_000_000;

export function compileValidation(
  validation: Validation,
  schema: Structural,
  part: 'rule' | 'messageExpression',
): Program | Failure {
  const type = typeOf(schema);
  if (!type) return { failure: 'invalid', reason: 'its value has no type' };
  const oldType = validation.optionalOldSelf ? typeNamed('optional', type) : type;
  const variables = [
    { name: 'self', type, schema: visible(schema) },
    { name: 'oldSelf', type: oldType, schema: validation.optionalOldSelf ? undefined : visible(schema) },
  ];
  return compileProgram(validation[part] ?? '', variables, [part === 'rule' ? 'bool' : 'string']);
}

const programs = new WeakMap<Validation, Program | Failure>();

export function runValidations(places: readonly Place[], tools: Tools): SchemaFault[] {
  const budget = { steps: MOST_STEPS };
  return places.flatMap((place) =>
    (place.schema['x-kubernetes-validations'] ?? []).flatMap(
      (validation) => run(validation, place, budget, tools) ?? [],
    ),
  );
}

function run(validation: Validation, place: Place, budget: { steps: number }, tools: Tools): SchemaFault | undefined {
  const { value, old = null, schema } = place;
  const { rule = '', optionalOldSelf } = validation;
  if (rule.trim() === '') return undefined;
  const program = programs.get(validation) ?? compileValidation(validation, schema, 'rule');
  programs.set(validation, program);
  const notChecked = (reason: string) => ({
    rule: NOT_CHECKED,
    path: place.path,
    what: `has the rule ${quoteRule(rule)}, which was not evaluated: ${reason}`,
  });
  if ('failure' in program) return notChecked(program.reason);
  const isTransition = program.reads(OLD_SELF);
  if (isTransition && old === null && !optionalOldSelf) return undefined;

  const variables = (): Value[] => {
    const oldSelf = isTransition && old !== null ? fromJson(old, schema) : undefined;
    return [fromJson(value, schema), optionalOldSelf ? new Optional(oldSelf) : (oldSelf ?? null)];
  };
  const outcome = program.run(variables, budget);
  const id = isTransition && old !== null ? TRANSITION_RULE : VALIDATION_RULE;
  if (outcome.type === 'undecided') return notChecked(outcome.reason);
  if (outcome.type === 'error') {
    return { rule: id, path: place.path, what: `makes the rule ${quoteRule(rule)} fail, as ${outcome.reason}` };
  }
  if (outcome.type === 'unknown' || outcome.value === true) return undefined;

  const broken = `breaks a rule of its CRD: ${messageOf(validation, schema, variables)}`;
  const below = followFieldPath(validation.fieldPath ?? '', schema)?.path ?? [];
  const change = id === TRANSITION_RULE ? changeAt(place, below, rule) : undefined;
  if (change) return { rule: id, ...describeChange(change, place, broken) };
  const field = place.at(below);
  const what = field.present && typeof field.value !== 'object' ? `is ${field.shown}, which ${broken}` : broken;
  const fault = { rule: id, path: field.path, what };
  return isTransition ? fault : ratcheted(fault, place, tools);
}

function messageOf(validation: Validation, schema: Structural, variables: () => Value[]): string {
  const program = validation.messageExpression ? compileValidation(validation, schema, 'messageExpression') : undefined;
  const outcome = program && !('failure' in program) ? program.run(variables) : undefined;
  const computed = outcome?.type === 'value' && typeof outcome.value === 'string' ? outcome.value.trim() : '';
  return quoteRule(computed || validation.message || validation.rule || '');
}

/** The changed leaf that a transition rule most likely objects to. */
function changeAt(place: Place, below: FieldPath, rule: string): Difference | undefined {
  const changes = differences(new Field(place.old).at(below), new Field(place.value).at(below), place.schema);
  const words = new Set(rule.match(/\w+/g));
  const named = changes.find(({ after }) => after.path.some((key) => words.has(String(key))));
  const wholly = below.length > 0 || !/self\s*\./i.test(rule);
  return named ?? (wholly ? changes[0] : undefined);
}

function describeChange(change: Difference, place: Place, broken: string): Omit<SchemaFault, 'rule'> {
  const { value } = change.before;
  return {
    path: [...place.path, ...change.after.path],
    what: `${describeDifference(change)}, which ${broken}`,
    fix: value === undefined || typeof value === 'object' ? undefined : { restore: value },
  };
}
