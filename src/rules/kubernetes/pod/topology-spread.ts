import type { Field } from '../../../manifest/field.js';
import { inRange, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredOneOf, unset } from '../common/expect.js';
import { checkLabelSelector } from '../common/selectors.js';
import { checkLabelKeys } from './affinity.js';
import { examplePod, loosenedSince, unlessLiveFails, type Pod, type PodCheck } from './pod.js';

export const topologySpread: PodCheck = {
  id: 'kubernetes/topology-spread',
  remedy: 'Correct the constraint.',
  docs: {
    summary: 'A topology spread constraint has a `maxSkew` above 0, a `topologyKey` and a `whenUnsatisfiable`.',
    why: 'No two constraints may share both key and action, and `minDomains` goes only with `DoNotSchedule`.',
    example: examplePod({
      spec: 'topologySpreadConstraints:\n  - maxSkew: 1\n    topologyKey: topology.kubernetes.io/zone',
    }),
  },
  check(pod, report) {
    const constraints = constraintsOf(pod);
    if (constraints.length === 0) return;
    const seen = new Set<string>();
    for (const constraint of constraints) {
      const key = constraint.get('topologyKey');
      const identity = `${constraint.get('whenUnsatisfiable').string}/${key.string}`;
      if (required(key, report) && seen.has(identity)) {
        report(key, `repeats ${key.shown} with the same whenUnsatisfiable`);
      }
      seen.add(identity);
      checkConstraint(constraint, report);
      checkLabelKeys(constraint, report, loosenedSince(pod, '1.34') ? 1 : 0);
    }
    unlessLiveFails(pod, report, (which, to) => {
      for (const constraint of constraintsOf(which)) checkLabelSelector(constraint.get('labelSelector'), to);
    });
  },
};

function constraintsOf({ spec }: Pod): readonly Field[] {
  return spec.get('topologySpreadConstraints').items;
}

function checkConstraint(constraint: Field, report: Report): void {
  const action = constraint.get('whenUnsatisfiable');
  const minDomains = constraint.get('minDomains');
  if (required(constraint.get('maxSkew'), report)) inRange(constraint.get('maxSkew'), report, 1);
  requiredOneOf(action, report, ['DoNotSchedule', 'ScheduleAnyway']);
  inRange(minDomains, report, 1);
  if (action.value === 'ScheduleAnyway') unset(minDomains, report, 'unless whenUnsatisfiable is DoNotSchedule');
  oneOf(constraint.get('nodeAffinityPolicy'), report, ['Honor', 'Ignore']);
  oneOf(constraint.get('nodeTaintsPolicy'), report, ['Honor', 'Ignore']);
}
