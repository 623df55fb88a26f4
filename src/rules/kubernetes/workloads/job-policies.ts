import { parseInteger } from '../../../formats/go.js';
import { qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { inRange, required, unique } from '../../expect.js';
import { createRule, type Report } from '../../rule.js';
import { atMostItems, requiredFormat, requiredOneOf } from '../common/expect.js';
import { named } from '../pod/pod.js';
import { exampleWorkload } from './examples.js';
import { JOB_KINDS, jobSpecOf } from './job.js';

const MOST_RULES = 20;
const LONGEST_INDEX_LIST = 64 * 1024;

export const podFailurePolicy = createRule({
  id: 'kubernetes/pod-failure-policy',
  kinds: JOB_KINDS,
  remedy: 'Correct the rule.',
  docs: {
    summary: 'Each rule of a `podFailurePolicy` has an action, and either exit codes or pod conditions.',
    why: 'Exit codes are unique and in rising order, and `In` cannot list 0. `FailIndex` needs `backoffLimitPerIndex`.',
    example: {
      head: exampleWorkload('Job', {
        spec: 'podFailurePolicy:\n  rules:\n    - action: FailJob\n      onExitCodes:\n        operator: In\n        values: [42, 1]',
      }),
    },
  },
  check(change, report) {
    const spec = jobSpecOf(change);
    const rules = spec.at('podFailurePolicy.rules');
    atMostItems(rules, report, MOST_RULES);
    for (const rule of rules.items) {
      const [action, codes, conditions] = [rule.get('action'), rule.get('onExitCodes'), rule.get('onPodConditions')];
      requiredOneOf(action, report, ['Count', 'FailIndex', 'FailJob', 'Ignore']);
      if (action.value === 'FailIndex' && !spec.get('backoffLimitPerIndex').present) {
        report(action, 'is FailIndex, which needs backoffLimitPerIndex');
      }
      if (codes.present === !conditions.empty) report(rule, 'needs exactly one of onExitCodes and onPodConditions');
      if (codes.present) checkExitCodes(codes, spec, report);
      atMostItems(conditions, report, MOST_RULES);
      for (const condition of conditions.items) {
        requiredFormat(condition.get('type'), report, qualifiedName);
        requiredOneOf(condition.get('status'), report, ['True', 'False', 'Unknown']);
      }
    }
  },
});

function checkExitCodes(codes: Field, spec: Field, report: Report): void {
  const [operator, container, values] = [codes.get('operator'), codes.get('containerName'), codes.get('values')];
  requiredOneOf(operator, report, ['In', 'NotIn']);
  if (container.present && !named(containersOf(spec.at('template.spec')), container.string)) {
    report(container, `is ${container.shown}, but the pod has no container of that name`);
  }
  required(values, report);
  atMostItems(values, report, 255);
  unique(values.items, report);
  let previous = -Infinity;
  for (const code of values.items) {
    if (code.number === undefined) continue;
    if (code.number === 0 && operator.value === 'In') report(code, 'must not be 0 when the operator is In');
    if (code.number < previous)
      report(code, `is ${code.shown} after ${previous}, but the codes must be in rising order`);
    previous = code.number;
  }
}

export const successPolicy = createRule({
  id: 'kubernetes/success-policy',
  kinds: JOB_KINDS,
  remedy: 'Correct the rule.',
  docs: {
    summary: 'Each rule of a `successPolicy` names indexes that exist, or a count that can be reached.',
    why: 'Indexes start at 0, are below `completions`, and are listed in rising order, as in `0,2-4`.',
    example: {
      head: exampleWorkload('Job', {
        spec: 'completionMode: Indexed\ncompletions: 3\nsuccessPolicy:\n  rules:\n    - succeededIndexes: 1-3',
      }),
    },
  },
  check(change, report) {
    const spec = jobSpecOf(change);
    if (!spec.get('successPolicy').present) return;
    const rules = spec.at('successPolicy.rules');
    required(rules, report);
    atMostItems(rules, report, MOST_RULES);
    for (const rule of rules.items) checkSuccessRule(rule, spec.get('completions').number ?? Infinity, report);
  },
});

function checkSuccessRule(rule: Field, completions: number, report: Report): void {
  const [indexes, count] = [rule.get('succeededIndexes'), rule.get('succeededCount')];
  if (!indexes.present && !count.present) report(rule, 'needs succeededIndexes or succeededCount');
  const listed = indexes.present ? countIndexes(indexes.string, completions) : completions;
  if (listed === undefined) {
    report(indexes, `is ${indexes.shown}, but must list indexes below completions in rising order, such as "0,2-4"`);
  }
  inRange(count, report, 0, listed ?? completions);
}

/** Undefined where the list is malformed. */
function countIndexes(list: string, completions: number): number | undefined {
  if (list.length > LONGEST_INDEX_LIST) return undefined;
  let count = 0;
  let last = -1;
  for (const interval of list === '' ? [] : list.split(',')) {
    const ends = interval.split('-').map((end) => parseInteger(end) ?? NaN);
    const [first = NaN, final = first] = ends;
    const rises = ends.length === 1 || (ends.length === 2 && first < final);
    if (!(rises && first > last && final < completions)) return undefined;
    count += final - first + 1;
    last = final;
  }
  return count;
}
