import { dnsLabel } from '../../../formats/names.js';
import { hasFormat, oneOf } from '../../expect.js';
import { createRule, type Report } from '../../rule.js';
import { checkClaimSpec } from '../resources/storage/claim-spec.js';
import { exampleWorkload } from './examples.js';
import { REFUSED_LATER } from './pod-rules.js';

export const statefulSet = createRule({
  id: 'kubernetes/stateful-set',
  kinds: ['apps/StatefulSet'],
  remedy: 'Correct the value.',
  docs: {
    summary: 'A StatefulSet’s policies, service name and claim templates are valid.',
    why: `The server checks \`serviceName\` from Kubernetes 1.33, and the claim templates from 1.34, both on a create only.
Elsewhere a fault in them is a warning: the StatefulSet is stored, and its pods or claims are refused.`,
    example: { head: exampleWorkload('StatefulSet', { spec: 'podManagementPolicy: Ordered' }) },
  },
  check({ object, old, releases }, report) {
    const spec = object.get('spec');
    const checkedFrom = (release: string): Report =>
      !old && releases.kubernetes.atLeast(release)
        ? report
        : (field, what, details) => report(field, what, { ...details, ...REFUSED_LATER });
    oneOf(spec.get('podManagementPolicy'), report, ['OrderedReady', 'Parallel']);
    for (const policy of spec.get('persistentVolumeClaimRetentionPolicy').entries) {
      oneOf(policy, report, ['Retain', 'Delete']);
    }
    hasFormat(spec.get('serviceName'), checkedFrom('1.33'), dnsLabel);
    for (const claim of spec.get('volumeClaimTemplates').items) checkClaimSpec(claim.get('spec'), checkedFrom('1.34'));
  },
});
