import { qualifiedName, type NameFormat } from '../../../../formats/names.js';
import { parseQuantity, QUANTITY_UNIT } from '../../../../formats/quantity.js';
import type { Field } from '../../../../manifest/field.js';
import { forbidden } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, uniqueBy } from '../../common/expect.js';
import { allowsOvercommit, checkContainerResourceName } from '../../common/quantities.js';
import { example } from '../example.js';
import { checkResourceKey, isQuotaResource } from './resource-names.js';

/** Lower and upper bounds. Those that the server may have copied from others come last. */
const ORDER = [
  ['min', 'max'],
  ['default', 'max'],
  ['min', 'default'],
  ['defaultRequest', 'max'],
  ['defaultRequest', 'default'],
  ['min', 'defaultRequest'],
] as const;

const limitType: NameFormat = {
  test: (text) =>
    /^(?:Container|Pod|PersistentVolumeClaim)$/.test(text) || (text.includes('/') && qualifiedName.test(text)),
  expects: 'Container, Pod, PersistentVolumeClaim or a name with a domain',
};

export const limitRange = createRule({
  id: 'kubernetes/limit-range',
  kinds: ['LimitRange'],
  remedy: 'Keep min, defaultRequest, default and max in that order, with one item for each type.',
  docs: {
    summary: 'The bounds and defaults of a LimitRange name known resources and are in order.',
    why: 'For containers the server first fills a missing `default` from `max`, and a missing `defaultRequest` from `default` or `min`. Pods have no defaults. A ratio of limit to request is at least 1 and at most `max` over `min`. A claim needs a bound on `storage`.',
    example: {
      head: example(
        'v1 LimitRange',
        'shop',
        '\nspec:\n  limits:\n    - type: Container\n      default: { memory: 2Gi }\n      max: { memory: 1Gi }',
      ),
    },
  },
  check({ object }, report) {
    const limits = object.at('spec.limits');
    uniqueBy(limits.items, 'type', report);
    for (const limit of limits.items) checkLimit(limit, report);
  },
});

function checkLimit(limit: Field, report: Report): void {
  const type = limit.get('type').value;
  requiredFormat(limit.get('type'), report, limitType);
  if (type === 'Pod') for (const key of ['default', 'defaultRequest']) forbidden(limit.get(key), report, 'for pods');
  if (type === 'PersistentVolumeClaim' && !limit.at('min.storage').present && !limit.at('max.storage').present) {
    report(limit, 'needs a min or a max for storage');
  }
  const resources = new Set<string>();
  // Defaults that the server copies come last, so that a bad name is reported once and where it is written.
  for (const key of ['max', 'min', 'default', 'defaultRequest', 'maxLimitRequestRatio']) {
    for (const member of limit.get(key).entries) {
      if (resources.has(member.name)) continue;
      resources.add(member.name);
      if (type === 'Pod' || type === 'Container') checkContainerResourceName(member, report);
      else checkResourceKey(member, report, (name) => name === 'storage' || isQuotaResource(name));
      checkOrder(limit, member.name, report);
      checkRatio(limit, member.name, report);
    }
  }
}

function checkOrder(limit: Field, resource: string, report: Report): void {
  const bound = (key: string) => limit.get(key).get(resource);
  const exceeds = (low: string, high: string) => {
    const [a, b] = [parseQuantity(bound(low).value), parseQuantity(bound(high).value)];
    return a !== undefined && b !== undefined && a > b;
  };
  const broken = ORDER.find(([low, high]) => exceeds(low, high));
  if (broken) {
    const [low, high] = broken;
    // The server names the default, where one of the two is a default.
    if (low === 'min' && high !== 'max')
      report(bound(high), `is ${bound(high).shown}, but must be at least min (${bound(low).shown})`);
    else report(bound(low), `is ${bound(low).shown}, but must be at most ${high} (${bound(high).shown})`);
  } else if (!allowsOvercommit(resource) && exceeds('default', 'defaultRequest')) {
    report(bound('defaultRequest'), `must equal default (${bound('default').shown}), as it cannot be overcommitted`);
  }
}

function checkRatio(limit: Field, resource: string, report: Report): void {
  const field = limit.get('maxLimitRequestRatio').get(resource);
  const ratio = parseQuantity(field.value);
  if (ratio === undefined) return;
  const [min, max] = ['min', 'max'].map((key) => parseQuantity(limit.get(key).get(resource).value));
  if (ratio < QUANTITY_UNIT) report(field, `is ${field.shown}, but must be at least 1`);
  else if (
    min !== undefined &&
    max !== undefined &&
    Number(ratio) / Number(QUANTITY_UNIT) > Number(max) / Number(min)
  ) {
    report(field, `is ${field.shown}, but must be at most max divided by min`);
  }
}
