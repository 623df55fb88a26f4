import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, inRange, oneOf } from '../../expect.js';
import type { Report } from '../../rule.js';
import { optionalFormat, requiredFormat, uniqueBy, unset } from '../common/expect.js';
import { checkLabels } from '../common/labels.js';
import { examplePod, type PodCheck } from './pod.js';

export const RESTART_POLICIES = ['Always', 'OnFailure', 'Never'];

export const podSettings: PodCheck = {
  id: 'kubernetes/pod-setting',
  remedy: 'Correct the value.',
  docs: {
    summary: 'A pod’s names, policies, node selector and gates are valid.',
    why: `The service account, node, priority class and runtime class are named by DNS names, and \`hostname\` and
\`subdomain\` are DNS labels. \`nodeSelector\` holds labels. A Pod cannot name its node while it has scheduling gates.`,
    example: examplePod({ spec: 'serviceAccountName: Cart_Service' }),
  },
  check({ spec, bare, old, claimTemplates }, report) {
    for (const key of ['serviceAccountName', 'nodeName', 'priorityClassName']) {
      hasFormat(spec.get(key), report, dnsSubdomain);
    }
    // A StatefulSet's controller overwrites these two.
    if (!claimTemplates) for (const key of ['hostname', 'subdomain']) hasFormat(spec.get(key), report, dnsLabel);
    optionalFormat(spec.get('runtimeClassName'), report, dnsSubdomain);
    oneOf(spec.get('preemptionPolicy'), report, ['PreemptLowerPriority', 'Never']);
    inRange(spec.get('activeDeadlineSeconds'), report, 1, 2 ** 31 - 1);
    checkLabels(spec.get('nodeSelector'), report);
    for (const gate of spec.get('readinessGates').items)
      requiredFormat(gate.get('conditionType'), report, qualifiedName);
    const gates = spec.get('schedulingGates').items;
    for (const gate of gates) requiredFormat(gate.get('name'), report, qualifiedName);
    uniqueBy(gates, 'name', report);
    if (bare && !old && gates.length > 0) unset(spec.get('nodeName'), report, 'while the Pod has schedulingGates');
  },
};

/** Pods that are always restarted run without end, so they cannot have a deadline either. */
export function checkRestartPolicy(spec: Field, allowed: readonly string[], report: Report): void {
  oneOf(spec.get('restartPolicy'), report, allowed);
  if (allowed.every((policy) => policy === 'Always')) {
    unset(spec.get('activeDeadlineSeconds'), report, 'on pods that are kept running');
  }
}
