// `allOf`, `anyOf`, `oneOf` and `not` may narrow a structural schema, but add nothing to it.
import type { Field } from '../../../manifest/field.js';
import type { Report } from '../../rule.js';
import { checkKeywords } from './keywords.js';
import { isSet } from './nodes.js';

const STRUCTURAL = /^(?:type|additionalProperties|default|title|description|nullable|x-kubernetes-.*)$/;
const INSIDE = 'inside allOf, anyOf, oneOf or not';

function alternativesOf(node: Field): Field[] {
  const listed = ['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => node.get(keyword).items);
  return node.get('not').present ? [...listed, node.get('not')] : listed;
}

export function checkAlternatives(node: Field, report: Report): void {
  const exempt = [node.get('anyOf'), node.get('allOf').get(0).get('anyOf')]
    .filter(isIntOrString)
    .map(({ value }) => value);
  const visit = (nested: Field): void => {
    if (exempt.includes(nested.parent?.value)) return;
    for (const keyword of nested.entries) {
      const isRefused = STRUCTURAL.test(keyword.name) && isSet(keyword) && keyword.value !== false;
      if (isRefused) report(keyword, `must not be set ${INSIDE}`, { remedy: 'Declare it outside.' });
    }
    checkKeywords(nested, report);
    const metadata = nested.at('properties.metadata');
    if (metadata.value !== undefined) report(metadata, `must not be set ${INSIDE}`);
    const children = [...nested.get('properties').entries, ...alternativesOf(nested)];
    (nested.get('items').present ? [nested.get('items'), ...children] : children).forEach(visit);
  };
  alternativesOf(node).forEach(visit);
}

/** The one form in which alternatives may have a type. */
function isIntOrString({ items }: Field): boolean {
  const types = items.map((item) => (item.entries.filter(isSet).length === 1 ? item.get('type').string : ''));
  return types.join() === 'integer,string';
}

/** The server asks this only of the root's alternatives. */
export function checkCompleteness(node: Field, declared: Field, report: Report): void {
  for (const nested of alternativesOf(node)) checkDeclared(nested, declared, report);
}

function checkDeclared(nested: Field, declared: Field, report: Report): void {
  if (declared.value === undefined)
    return report(nested, `is declared only ${INSIDE}`, { remedy: 'Declare it outside too.' });
  checkCompleteness(nested, declared, report);
  if (nested.get('items').present) checkDeclared(nested.get('items'), declared.get('items'), report);
  for (const member of nested.get('properties').entries) {
    checkDeclared(member, declared.get('properties').get(member.name), report);
  }
}
