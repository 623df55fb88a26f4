import type { Field } from '../../../manifest/field.js';
import { inRange, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { amountOf, shownOrDefault } from '../defaults.js';
import { rollout, WORKLOAD } from '../examples.js';
import { rolloutRule } from '../rule.js';

/** Reports on whichever of the two the manifest holds. */
export function checkWithinDeadline(
  wait: Field,
  deadline: Field,
  report: Report,
  { orEqual }: { orEqual: boolean },
): void {
  const [waited, allowed] = [amountOf(wait), amountOf(deadline)];
  if (!(orEqual ? waited > allowed : waited >= allowed)) return;
  const [above, below] = orEqual ? ['at least', 'at most'] : ['more than', 'less than'];
  const [blamed, bound, other] = deadline.present ? [deadline, above, wait] : [wait, below, deadline];
  report(blamed, `is ${blamed.shown}, but must be ${bound} ${other.name}, which is ${shownOrDefault(other)}`);
}

export const rolloutSpec = rolloutRule({
  id: 'argo-rollouts/spec',
  remedy: 'Correct the value.',
  docs: {
    summary: 'No count of a Rollout is negative, and its progress deadline leaves time for a pod to become ready',
    why: '`progressDeadlineSeconds`, 600 by default, must be more than `minReadySeconds`; before 0.9 the two could be equal. In 0.3 and 0.4 it must also cover the `scaleDownDelaySeconds` of a blue-green strategy, 30 by default.',
    example: { head: rollout(`minReadySeconds: 900\n${WORKLOAD}\nstrategy:\n  canary: {}`) },
  },
  check({ object, releases }, report) {
    const release = releases['argo-rollouts'];
    const spec = object.get('spec');
    const [minReady, deadline] = [spec.get('minReadySeconds'), spec.get('progressDeadlineSeconds')];
    const byApiServer: Report = (field, what) =>
      report(field, what, { consequence: 'The API server refuses it, so the sync will fail.' });
    inRange(spec.get('replicas'), byApiServer, 0, 2 ** 31 - 1);
    if (!release.atLeast('1.0') && !spec.get('template').present) required(spec.get('template'), byApiServer);
    if (release.atLeast('0.9')) {
      inRange(minReady, report, 0);
      inRange(spec.get('revisionHistoryLimit'), report, 0);
      if (!inRange(deadline, report, 1)) return;
    }
    checkWithinDeadline(minReady, deadline, report, { orEqual: !release.atLeast('0.9') });
    const blueGreen = spec.at('strategy.blueGreen');
    if (blueGreen.present && release.atMost('0.4')) {
      checkWithinDeadline(blueGreen.get('scaleDownDelaySeconds'), deadline, report, { orEqual: true });
    }
  },
});
