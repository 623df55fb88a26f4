// How webhooks and admission policies say which requests they are for.
import { qualifiedName } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { hasFormat, oneOf, required, unique } from '../../../expect.js';
import type { Report } from '../../../rule.js';
import { requiredFormat, uniqueBy } from '../../common/expect.js';
import { checkLabelSelector } from '../../common/selectors.js';
import { checkCondition } from '../expression.js';
import { cappedItems, namesOrWildcard } from '../expect.js';
import { pathSegment } from '../formats.js';

export const ADMISSION = 'admissionregistration.k8s.io';

/** What every expression about a request can read. */
export const REQUEST_VARIABLES = ['object', 'oldObject', 'request', 'namespaceObject'];

/** A webhook, a policy's `matchConstraints` or a binding's `matchResources`. */
export function checkMatch(match: Field, report: Report): void {
  oneOf(match.get('matchPolicy'), report, ['Exact', 'Equivalent']);
  checkLabelSelector(match.get('namespaceSelector'), report);
  checkLabelSelector(match.get('objectSelector'), report);
  for (const key of ['rules', 'resourceRules', 'excludeResourceRules']) {
    for (const rule of match.get(key).items) checkRule(rule, report);
  }
}

export function checkMatchConditions(conditions: Field, variables: readonly string[], report: Report): void {
  uniqueBy(conditions.items, 'name', report);
  for (const condition of cappedItems(conditions, report, 64)) {
    requiredFormat(condition.get('name'), report, qualifiedName);
    checkCondition(condition.get('expression'), variables, report);
  }
}

function checkRule(rule: Field, report: Report): void {
  for (const operation of namesOrWildcard(rule.get('operations'), report)) {
    oneOf(operation, report, ['CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*']);
  }
  namesOrWildcard(rule.get('apiGroups'), report);
  for (const version of namesOrWildcard(rule.get('apiVersions'), report)) required(version, report);
  checkResources(rule.get('resources'), report);
  oneOf(rule.get('scope'), report, ['Cluster', 'Namespaced', '*']);
  const names = rule.get('resourceNames').items;
  for (const name of names) hasFormat(name, report, pathSegment);
  unique(names, report);
}

/** The server notices only some overlaps: those in which the wildcard comes first. */
function checkResources(resources: Field, report: Report): void {
  required(resources, report);
  const { items } = resources;
  const seen = new Set<string>();
  for (const item of items) {
    const [, resource, subresource] = /^([^/]*)\/(.*)$/s.exec(item.string) ?? [];
    const wildcard = [`${resource}/*`, `*/${subresource}`].find((pattern) => seen.has(pattern));
    if (wildcard && resource !== undefined) report(item, `is ${item.shown}, which an earlier wildcard already covers`);
    required(item, report);
    seen.add(item.string);
  }
  if (seen.has('*/*') && items.length > 1) report(resources, 'has "*/*", so it must hold nothing else');
  const lastPlain = items.findLast((item) => !item.empty && !item.string.includes('/'));
  if (seen.has('*') && lastPlain && lastPlain.value !== '*') {
    report(lastPlain, `is ${lastPlain.shown}, which "*" already covers`);
  }
}
