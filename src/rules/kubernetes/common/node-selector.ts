import { dnsSubdomain } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, requiredOneOf } from './expect.js';
import { checkRequirement, SET_OPERATORS, type SelectorOptions } from './selectors.js';

const OPERATORS = [...SET_OPERATORS, 'Gt', 'Lt'];

/** A `{nodeSelectorTerms}` selector. An absent one passes. */
export function checkNodeSelector(selector: Field, report: Report, options: SelectorOptions = {}): void {
  if (!selector.present) return;
  const terms = selector.get('nodeSelectorTerms');
  required(terms, report);
  for (const term of terms.items) checkNodeSelectorTerm(term, report, options);
}

export function checkNodeSelectorTerm(term: Field, report: Report, options: SelectorOptions = {}): void {
  for (const requirement of term.get('matchExpressions').items) {
    checkRequirement(requirement, report, OPERATORS, options);
  }
  for (const requirement of term.get('matchFields').items) {
    const values = requirement.get('values');
    requiredOneOf(requirement.get('key'), report, ['metadata.name']);
    requiredOneOf(requirement.get('operator'), report, ['In', 'NotIn']);
    if (values.items.length !== 1) report(values, 'needs exactly one value');
    for (const value of values.items) requiredFormat(value, report, dnsSubdomain);
  }
}
