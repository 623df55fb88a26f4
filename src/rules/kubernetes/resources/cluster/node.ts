import { labelValue, qualifiedName } from '../../../../formats/names.js';
import { hasFormat, inRange } from '../../../expect.js';
import { createRule } from '../../../rule.js';
import { requiredFormat, requiredOneOf } from '../../common/expect.js';
import { example } from '../example.js';
import { distinct } from '../expect.js';
import { ipRange } from '../formats.js';
import { checkRangeForEachFamily } from '../network/service-cidr.js';

export const node = createRule({
  id: 'kubernetes/node',
  kinds: ['Node'],
  remedy: 'Correct the taint or the range.',
  docs: {
    summary: "A Node's taints and pod ranges are valid.",
    why: 'A taint has the key and value of a label, and an effect. No two share both key and effect.',
    example: { head: example('v1 Node', 'worker-1', '\nspec:\n  taints:\n    - { key: dedicated, value: gpu }') },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    const taints = spec.get('taints').items;
    for (const taint of taints) {
      requiredFormat(taint.get('key'), report, qualifiedName);
      hasFormat(taint.get('value'), report, labelValue);
      requiredOneOf(taint.get('effect'), report, ['NoSchedule', 'PreferNoSchedule', 'NoExecute']);
    }
    distinct(taints, report, 'key and effect', (taint) => [taint.get('key').value, taint.get('effect').value]);
    if (hasFormat(spec.get('podCIDR'), report, ipRange)) checkRangeForEachFamily(spec.get('podCIDRs'), report);
  },
});

export const lease = createRule({
  id: 'kubernetes/lease',
  kinds: ['coordination.k8s.io/Lease'],
  remedy: 'Correct the number, or leave it to the holder of the Lease.',
  docs: {
    summary: 'A Lease has a positive duration.',
    why: 'Its count of transitions cannot be negative either.',
    example: { head: example('coordination.k8s.io/v1 Lease', 'cart', '\nspec:\n  leaseDurationSeconds: 0') },
  },
  check({ object }, report) {
    inRange(object.at('spec.leaseDurationSeconds'), report, 1);
    inRange(object.at('spec.leaseTransitions'), report, 0);
  },
});
