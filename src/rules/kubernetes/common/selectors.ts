import { labelValue, qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { forbidden, hasFormat } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, requiredOneOf } from './expect.js';
import { checkLabels } from './labels.js';

export const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

export interface SelectorOptions {
  /** The server lets invalid `values` of `matchExpressions` stay where the live object already has some. */
  allowInvalidValues?: boolean;
}

/** A `{matchLabels, matchExpressions}` selector. An absent one passes. */
export function checkLabelSelector(selector: Field, report: Report, options: SelectorOptions = {}): void {
  if (!selector.present) return;
  checkLabels(selector.get('matchLabels'), report);
  for (const requirement of selector.get('matchExpressions').items) {
    checkRequirement(requirement, report, SET_OPERATORS, options);
  }
}

/** One `{key, operator, values}`. */
export function checkRequirement(
  requirement: Field,
  report: Report,
  operators: readonly string[],
  { allowInvalidValues }: SelectorOptions,
): void {
  const operator = requirement.get('operator');
  const values = requirement.get('values');
  requiredFormat(requirement.get('key'), report, qualifiedName);
  if (requiredOneOf(operator, report, operators)) {
    const when = `when the operator is ${operator.string}`;
    if (operator.string.endsWith('In')) {
      if (values.empty) report(values, `needs at least one value ${when}`);
    } else if (operator.string.includes('Exist')) forbidden(values, report, when);
    else if (values.items.length !== 1) report(values, `needs exactly one value ${when}`);
  }
  if (!allowInvalidValues) for (const value of values.items) hasFormat(value, report, labelValue);
}

/** Whether the `matchExpressions` of a selector or of a node selector's term hold a value that is no label value. */
export function hasInvalidValues(selector: Field): boolean {
  return selector
    .get('matchExpressions')
    .items.some((requirement) => requirement.get('values').items.some((value) => !labelValue.test(value.string)));
}

/** It has no requirement, and so matches everything. */
export function isEmptySelector(selector: Field): boolean {
  return selector.get('matchLabels').empty && selector.get('matchExpressions').empty;
}

/** The members of a plain map of labels that `labels` certainly lacks. What git cannot know counts as met. */
export function unmetLabels(wanted: Field, labels: Field): Field[] {
  if (hasUnknownKeys(labels)) return [];
  return wanted.entries.filter((member) => {
    const label = labels.get(member.name);
    return !member.unknown && !label.unknown && (label.value === undefined || label.string !== member.string);
  });
}

/** The members of `matchLabels` and the items of `matchExpressions` that `labels` certainly fails. */
export function unmetRequirements(selector: Field, labels: Field): Field[] {
  if (hasUnknownKeys(labels)) return [];
  return [
    ...unmetLabels(selector.get('matchLabels'), labels),
    ...selector.get('matchExpressions').items.filter((requirement) => fails(requirement, labels)),
  ];
}

function hasUnknownKeys(labels: Field): boolean {
  return labels.unknown || labels.entries.some((label) => holdsUnknown(label.name));
}

function fails(requirement: Field, labels: Field): boolean {
  if (holdsUnknown(requirement.value)) return false;
  const label = labels.get(requirement.get('key').string);
  const exists = label.value !== undefined;
  const listed = exists && requirement.get('values').items.some((value) => value.string === label.string);
  switch (requirement.get('operator').string) {
    case 'In':
      return !listed && !label.unknown;
    case 'NotIn':
      return listed;
    case 'Exists':
      return !exists;
    case 'DoesNotExist':
      return exists;
    default:
      return false;
  }
}

/** Reports, on the template's label, each of `unmet` (from `unmetLabels` or `unmetRequirements`). */
export function reportUnmet(unmet: readonly Field[], labels: Field, report: Report): void {
  for (const requirement of unmet) {
    const isExpression = typeof requirement.key === 'number';
    const label = labels.get(isExpression ? requirement.get('key').string : requirement.name);
    report(label, `is ${label.shown}, but the selector asks for ${requirement.shown}`);
  }
}
