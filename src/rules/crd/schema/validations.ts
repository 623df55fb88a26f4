import { lazy } from '../../../collections.js';
import { NEWEST, Release } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import { sameJson } from '../../../manifest/json.js';
import type { Program } from '../../../schema/cel/program.js';
import { mostInRequest } from '../../../schema/cel/schema-types.js';
import { followFieldPath } from '../../../schema/crd/field-path.js';
import type { Validation } from '../../../schema/crd/structural.js';
import { compileValidation, OLD_SELF } from '../../../schema/crd/validations.js';
import { oneOf } from '../../expect.js';
import type { Change, Details, Report } from '../../rule.js';
import { nodesOf, rootOf, type SchemaNode } from './nodes.js';

const REASONS = ['FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'];
const MOST_FOR_RULE = 10_000_000;
const MOST_FOR_SCHEMA = 100_000_000;
const BOUND_SIZES = 'Set maxItems, maxProperties and maxLength on what it reads and on the lists and maps around it.';

type Part = 'rule' | 'messageExpression';

export function checkValidations(version: Field, report: Report, { old, releases }: Change): void {
  const release = releases.kubernetes;
  const before = old?.at('spec.versions').items ?? [];
  const stored = lazy(
    () =>
      new Set(
        before
          .flatMap(nodesOf)
          .flatMap(({ schema }) => schema['x-kubernetes-validations'] ?? [])
          .flatMap(({ rule, messageExpression }) => [rule, messageExpression]),
      ),
  );
  const isSchemaKept = before.some(
    (one) => one.get('name').value === version.get('name').value && sameJson(rootOf(one).value, rootOf(version).value),
  );
  const newer: Details = release.atMost(NEWEST.kubernetes)
    ? {}
    : { dependsOn: `what CEL has gained since Kubernetes ${NEWEST.kubernetes}` };
  let total = 0;

  function compile(field: Field, validation: Validation, node: SchemaNode): Program | undefined {
    const part = field.name as Part;
    const program = compileValidation(validation, node.schema, part);
    if ('failure' in program) {
      if (program.failure === 'invalid') report(field, `does not compile: ${program.reason}`, newer);
      else report(field, `was not compiled: ${program.reason}`, { notChecked: true });
      return undefined;
    }
    for (const [feature, since] of program.features) {
      // To allow a rollback, a release takes a function in a new rule only if the one before it has the function too.
      const { major, minor } = Release.of(since);
      const first = `${major}.${minor + 1}`;
      if (release.atLeast(first) || (release.atLeast(since) && stored().has(field.string))) continue;
      report(field, `uses ${feature}, which a new rule may use from Kubernetes ${first}`, {
        remedy: 'Do without it, or set versions.kubernetes to the release that the cluster runs.',
      });
    }
    const cost = part === 'rule' ? program.cost * occurrences(node) : program.cost;
    if (cost > MOST_FOR_RULE && !isSchemaKept) {
      const remedy =
        program.cost === Infinity ? 'Use format() instead of joining the result of string().' : BOUND_SIZES;
      report(field, `has an estimated cost of ${timesOver(cost, MOST_FOR_RULE)} what one rule may cost`, {
        remedy,
        ...newer,
      });
    } else total += cost || 0;
    return program;
  }

  for (const node of nodesOf(version)) {
    for (const [index, validation] of node.schema['x-kubernetes-validations']?.entries() ?? []) {
      const entry = node.field.get('x-kubernetes-validations').get(index);
      if (!checkWording(entry, node, report)) continue;
      const program = compile(entry.get('rule'), validation, node);
      if (program) checkOldSelf(entry, program, node, release, report);
      if (program && validation.messageExpression) compile(entry.get('messageExpression'), validation, node);
    }
  }
  if (total > MOST_FOR_SCHEMA) {
    report(
      rootOf(version),
      `has rules with an estimated cost of ${timesOver(total, MOST_FOR_SCHEMA)} what a schema may cost`,
      { remedy: BOUND_SIZES, ...newer },
    );
  }
}

/** Whether there is a rule to compile. */
function checkWording(entry: Field, { schema }: SchemaNode, report: Report): boolean {
  const [rule, message, path] = [entry.get('rule'), entry.get('message'), entry.get('fieldPath')];
  for (const field of [message, entry.get('messageExpression')]) {
    if (field.string !== '' && field.string.trim() === '') report(field, 'must not be blank');
  }
  if (/[\r\n]/.test(message.string.trim())) report(message, 'must be one line');
  if (message.empty && /[\r\n]/.test(rule.string.trim())) report(message, 'is required for a rule of several lines');
  oneOf(entry.get('reason'), report, REASONS);
  if (!path.empty && !followFieldPath(path.string, schema)) {
    report(path, `is ${path.shown}, but must be the path of a field below the rule, such as .a.b or .a['b.c']`);
  }
  if (rule.string.trim() === '') report(rule, 'is required');
  return rule.string.trim() !== '' && !rule.unknown;
}

function checkOldSelf(entry: Field, program: Program, node: SchemaNode, release: Release, report: Report): void {
  const optional = entry.get('optionalOldSelf');
  if (!program.reads(OLD_SELF)) {
    if (optional.present && release.atLeast('1.30'))
      report(optional, 'must not be set for a rule that does not use oldSelf');
  } else if (!hasOldValue(node)) {
    report(entry.get('rule'), 'uses oldSelf inside a list that has no keys, where an item has no old value', {
      remedy: 'Make the list "x-kubernetes-list-type: map", or move the rule up to the list.',
    });
  }
}

function hasOldValue({ parent, via }: SchemaNode): boolean {
  return !parent || ((via !== 'items' || parent.schema['x-kubernetes-list-type'] === 'map') && hasOldValue(parent));
}

/** How often a rule may run on one object. */
function occurrences(node: SchemaNode): number {
  let count = 1;
  for (let { parent, via } = node; parent; { parent, via } = parent) {
    const most = via === 'properties' ? 1 : via === 'items' ? parent.schema.maxItems : parent.schema.maxProperties;
    if (most === undefined) return mostInRequest(node.schema);
    count *= most;
  }
  return count;
}

function timesOver(cost: number, limit: number): string {
  return cost > 100 * limit ? 'over 100 times' : `${Math.ceil((10 * cost) / limit) / 10} times`;
}
