import type { Field } from '../../../manifest/field.js';
import { exactlyOne, inRange, required } from '../../expect.js';
import { percentOf } from '../../kubernetes/common/int-or-percent.js';
import type { Report } from '../../rule.js';
import { amountOf, intValue, maxUnavailableOf, shownOrDefault } from '../defaults.js';
import { canary, rollout, WORKLOAD } from '../examples.js';
import { canaryOf, rolloutRule } from '../rule.js';

const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

/** Two fields that must name two Services. */
export function checkDistinct(service: Field, other: Field, report: Report): void {
  if (service.empty || service.string !== other.string) return;
  report(service, `is ${service.shown}, as is ${other.name}, but they must be two Services`);
}

export const rolloutStrategy = rolloutRule({
  id: 'argo-rollouts/strategy',
  remedy: 'Choose one.',
  docs: {
    summary: 'A Rollout has either a canary or a blue-green strategy, and at most one kind of anti-affinity',
    why: 'There is no default strategy; `canary: {}` behaves as a rolling update. `antiAffinity` is either preferred, with a weight from 1 to 100, or required.',
    example: { head: rollout(WORKLOAD) },
  },
  check({ object, releases }, report) {
    const strategy = object.at('spec.strategy');
    exactlyOne(strategy, report, ['canary', 'blueGreen']);
    if (!releases['argo-rollouts'].atLeast('0.8')) return;
    for (const antiAffinity of [strategy.at('canary.antiAffinity'), strategy.at('blueGreen.antiAffinity')]) {
      if (!antiAffinity.present) continue;
      exactlyOne(antiAffinity, report, [PREFERRED, REQUIRED]);
      const remedy = 'Correct the weight.';
      inRange(antiAffinity.at([PREFERRED, 'weight']), (field, what) => report(field, what, { remedy }), 1, 100);
    }
  },
});

export const blueGreenStrategy = rolloutRule({
  id: 'argo-rollouts/blue-green',
  remedy: 'Correct the value.',
  docs: {
    summary: 'The active and the preview Service differ, and no more revisions wait to scale down than are kept',
    why: 'The controller points each Service at another revision. From 0.5, `scaleDownDelayRevisionLimit` is at most `revisionHistoryLimit`, which is 10 by default.',
    example: { head: rollout(`${WORKLOAD}\nstrategy:\n  blueGreen: {activeService: cart, previewService: cart}`) },
  },
  check({ object, releases }, report) {
    const blueGreen = object.at('spec.strategy.blueGreen');
    if (!blueGreen.present) return;
    const release = releases['argo-rollouts'];
    const [active, preview] = [blueGreen.get('activeService'), blueGreen.get('previewService')];
    if (preview.empty || release.atMost('0.5')) required(active, report);
    checkDistinct(active, preview, report);
    const [limit, history] = [blueGreen.get('scaleDownDelayRevisionLimit'), object.at('spec.revisionHistoryLimit')];
    if (release.atLeast('0.5') && amountOf(limit) > amountOf(history)) {
      report(limit, `is ${limit.shown}, but must be at most revisionHistoryLimit, which is ${shownOrDefault(history)}`);
    }
  },
});

export const canarySurge = rolloutRule({
  id: 'argo-rollouts/surge',
  remedy: 'Set maxSurge or maxUnavailable to a number or a percentage above 0.',
  docs: {
    summary: '`maxSurge` and `maxUnavailable` of a canary are not both 0',
    why: 'Text that is neither a whole number nor a percentage counts as 0. Before 0.4.2 so does every percentage, where both fields are written.',
    example: { head: canary('maxSurge: 0\nmaxUnavailable: 0%') },
  },
  check({ object, releases }, report) {
    const release = releases['argo-rollouts'];
    const strategy = canaryOf(object);
    const [surge, unavailable] = [strategy.get('maxSurge'), strategy.get('maxUnavailable')];
    if (!surge.present || unavailable.unknown) return;
    const readsPercent = release.atLeast('0.4.2');
    const remedy = readsPercent ? undefined : 'This release reads any percentage as 0: set one of them to a number.';
    const isZero = (field: Field) => ((readsPercent ? percentOf(field) : undefined) ?? intValue(field.value)) === 0;
    const other = readsPercent ? maxUnavailableOf(strategy, release) : unavailable;
    if (other.present && isZero(surge) && isZero(other)) {
      report(
        surge,
        `is ${surge.shown} and maxUnavailable is ${other.shown}, so to the controller both are 0 and no pod could be replaced`,
        { remedy },
      );
    }
  },
});
