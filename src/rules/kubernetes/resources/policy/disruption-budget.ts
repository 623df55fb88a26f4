import { atMostOne, oneOf } from '../../../expect.js';
import { createRule } from '../../../rule.js';
import { checkIntOrPercent } from '../../common/int-or-percent.js';
import { checkLabelSelector } from '../../common/selectors.js';
import { example } from '../example.js';

const AMOUNTS = ['minAvailable', 'maxUnavailable'];

export const disruptionBudget = createRule({
  id: 'kubernetes/disruption-budget',
  kinds: ['policy/PodDisruptionBudget'],
  remedy: 'Give one of minAvailable and maxUnavailable, and a valid selector.',
  docs: {
    summary: 'A PodDisruptionBudget has one valid amount and a valid selector.',
    why: '`minAvailable` and `maxUnavailable` exclude each other. Each is a count or a percentage of at most 100%.',
    example: {
      head: example('policy/v1 PodDisruptionBudget', 'cart', '\nspec:\n  minAvailable: 1\n  maxUnavailable: 1'),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    atMostOne(spec, report, AMOUNTS);
    for (const amount of AMOUNTS) checkIntOrPercent(spec.get(amount), report, 100);
    checkLabelSelector(spec.get('selector'), report);
    oneOf(spec.get('unhealthyPodEvictionPolicy'), report, ['IfHealthyBudget', 'AlwaysAllow']);
  },
});
