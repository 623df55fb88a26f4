import type { Field } from '../../../../manifest/field.js';
import { inRange } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredOneOf, unset } from '../../common/expect.js';
import { example } from '../example.js';

export const priorityLevel = createRule({
  id: 'kubernetes/priority-level',
  kinds: ['flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A PriorityLevelConfiguration is limited, and says how it treats requests over its limit.',
    why: 'Only the level named `exempt` has the type `Exempt`. A level that queues has a hand no larger than its number of queues, and small enough to deal from 60 bits.',
    example: {
      head: example('flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration', 'batch', '\nspec:\n  type: Exempt'),
    },
  },
  check({ id, object }, report) {
    const spec = object.get('spec');
    const exempt = id.name === 'exempt';
    if (!requiredOneOf(spec.get('type'), report, [exempt ? 'Exempt' : 'Limited'])) return;
    const settings = spec.get(exempt ? 'exempt' : 'limited');
    unset(spec.get(exempt ? 'limited' : 'exempt'), report, `when the type is ${spec.get('type').string}`);
    inRange(settings.get('nominalConcurrencyShares'), report, 0);
    inRange(settings.get('lendablePercent'), report, 0, 100);
    inRange(settings.get('borrowingLimitPercent'), report, 0);
    if (!exempt) checkLimitResponse(settings.get('limitResponse'), report);
  },
});

function checkLimitResponse(response: Field, report: Report): void {
  const [type, queuing] = [response.get('type'), response.get('queuing')];
  if (!requiredOneOf(type, report, ['Queue', 'Reject'])) return;
  if (type.value === 'Reject') unset(queuing, report, 'when the type is Reject');
  else if (!queuing.present) report(queuing, 'is required when the type is Queue');
  else {
    const queues = queuing.get('queues');
    inRange(queuing.get('queueLengthLimit'), report, 1);
    if (!inRange(queues, report, 1, 10_000_000) || queues.number === undefined) return;
    inRange(queuing.get('handSize'), report, 1, Math.min(queues.number, Math.floor(60 / Math.log2(queues.number))));
  }
}
