import type { Field } from '../../../../manifest/field.js';
import { forbidden, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredOneOf } from '../../common/expect.js';
import { isExtendedResource, nonNegativeQuantity, wholeQuantity } from '../../common/quantities.js';
import { SET_OPERATORS } from '../../common/selectors.js';
import { example } from '../example.js';
import { membersOf } from '../expect.js';
import { checkResourceKey, COUNTED_RESOURCES, isQuotaResource } from './resource-names.js';

const POD_RESOURCES = /^(?:pods|(?:requests\.|limits\.)?(?:cpu|memory))$/;

/** Each scope, and the standard resources that a quota with it may limit. */
const SCOPES: Record<string, RegExp> = {
  Terminating: POD_RESOURCES,
  NotTerminating: POD_RESOURCES,
  BestEffort: /^pods$/,
  NotBestEffort: POD_RESOURCES,
  CrossNamespacePodAffinity: POD_RESOURCES,
  PriorityClass: POD_RESOURCES,
  VolumeAttributesClass: /^(?:persistentvolumeclaims|requests\.storage)$/,
};

export const resourceQuota = createRule({
  id: 'kubernetes/resource-quota',
  kinds: ['ResourceQuota'],
  remedy: 'Correct the resource or the scope.',
  docs: {
    summary: 'A ResourceQuota limits known resources, within scopes that apply to them.',
    why: 'An amount is not negative, and a count is whole. A scope allows only the resources that it can tell apart: `BestEffort`, for one, only `pods`. A scope excludes its opposite.',
    example: { head: example('v1 ResourceQuota', 'shop', '\nspec:\n  hard:\n    deployments: 10') },
  },
  check({ object, releases }, report) {
    const spec = object.get('spec');
    const limits = spec.get('hard').entries;
    for (const limit of limits) {
      checkResourceKey(limit, report, isQuotaResource);
      const isCount = COUNTED_RESOURCES.includes(limit.name) || isExtendedResource(limit.name);
      if (nonNegativeQuantity(limit, report) && isCount) wholeQuantity(limit, report);
    }
    const known = Object.keys(SCOPES).filter(
      (scope) => scope !== 'VolumeAttributesClass' || releases.kubernetes.atLeast('1.33'),
    );
    const expressions = spec.at('scopeSelector.matchExpressions');
    checkScopes(spec.get('scopes').items, known, limits, report);
    checkScopes(membersOf(expressions, 'scopeName'), known, limits, report);
    for (const expression of expressions.items) checkExpression(expression, report);
  },
});

function checkScopes(scopes: readonly Field[], known: string[], limits: readonly Field[], report: Report): void {
  const names = new Set(scopes.map((scope) => scope.string));
  for (const scope of scopes) {
    if (!requiredOneOf(scope, report, known)) continue;
    const stray = limits.find(({ name }) => isQuotaResource(name) && !SCOPES[scope.string]?.test(name));
    if (stray) report(scope, `is ${scope.shown}, which does not apply to the resource ${stray.name}`);
    if (names.has(`Not${scope.string}`)) report(scope, `is ${scope.shown}, which contradicts Not${scope.string}`);
  }
}

function checkExpression(expression: Field, report: Report): void {
  const [operator, values] = [expression.get('operator'), expression.get('values')];
  const hasNoValue = /Terminating$|BestEffort$|^CrossNamespacePodAffinity$/.test(expression.get('scopeName').string);
  if (!requiredOneOf(operator, report, hasNoValue ? ['Exists'] : SET_OPERATORS)) return;
  if (operator.string.endsWith('In')) required(values, report);
  else forbidden(values, report, `when the operator is ${operator.string}`);
}
