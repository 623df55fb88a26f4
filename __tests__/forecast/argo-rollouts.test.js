import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { podsForWeight } from '../../src/forecast/argo-rollouts/canary-pods.js';
import { Release } from '../../src/formats/release.js';
import {
  blueGreen,
  canary,
  deployment,
  onRollouts,
  referring,
  rollout,
  routed,
  template,
} from '../rules/argo-rollouts/objects.js';
import { forecastTable } from '../support/forecast.js';

const next = template({ image: 'cart:2' });
const CAUSE = 'spec.template.spec.containers[0].image changes from "cart:1" to "cart:2"';
const STARTS = `A new revision starts because ${CAUSE}.`;
const DEADLINE = 'After 600s without progress it is reported as timed out.';
const AFTER = `${DEADLINE} Old ReplicaSets beyond the newest 10 are deleted.`;
const REPLACED = 'With no steps, all pods are replaced without a pause.';

const release = (base, config) => ({ base, head: { ...base, spec: { ...base.spec, template: next } }, config });
const edit = (before, after) => ({ base: rollout(before), head: rollout(after) });
/** A case of a new image, of which only the strategy's line is of interest. */
const course = (base, line) => [release(base), STARTS, line, AFTER];
const weights = (...list) => ({ steps: list.map((setWeight) => ({ setWeight })) });
const pauses = (...list) => ({ steps: list.map((duration) => ({ pause: { duration } })) });
const analysis = { templates: [{ templateName: 'errors' }] };
const autoscaler = {
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'cart' },
  spec: { maxReplicas: 9, scaleTargetRef: { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout', name: 'cart' } },
};

forecastTable('Rollout', {
  'a new one skips its steps': [
    { head: canary(weights(20), { replicas: 3 }) },
    'The first revision starts 3 pods at once, with no steps and no promotion.',
  ],
  'a new one that takes over from a Deployment': [
    { head: referring({ scaleDown: 'onsuccess' }), context: deployment() },
    'The first revision starts its pods at once, with no steps and no promotion. Deployment "cart" is scaled to 0 once they are healthy.',
  ],

  'no steps': course(
    rollout({ replicas: 10 }),
    'With no steps, all pods are replaced without a pause, with up to 3 extra pods and up to 2 unavailable.',
  ),
  'a quoted number is a percentage': course(
    canary({ maxSurge: '2', maxUnavailable: 0 }, { replicas: 10 }),
    'With no steps, all pods are replaced without a pause, with up to 1 extra pod and none unavailable.',
  ),
  'weights as whole pods': course(
    canary(weights(10, 50), { replicas: 4 }),
    'Canary steps: 10% (1 of 5 pods) → 50% (2 of 4 pods) → all, with up to 1 extra pod and up to 1 unavailable.',
  ),
  'weights of a router': course(
    routed({ smi: {} }, weights(0, 10, 60), { replicas: 4 }),
    'Canary steps: 0% (0 pods) → 10% (1 pod) → 60% (3 pods) → all.',
  ),
  'a least number of pods': course(
    routed({ smi: {} }, { ...weights(10), minPodsPerReplicaSet: 2 }, { replicas: 4 }),
    'Canary steps: 10% (2 pods) → all.',
  ),
  'weights out of 1000': course(
    routed({ nginx: { stableIngress: 'cart' }, maxTrafficWeight: 1000 }, weights(500), { replicas: 4 }),
    'Canary steps: weight 500 (2 pods) → all.',
  ),
  'a canary that is scaled by hand': course(
    routed({ smi: {} }, { steps: [{ setCanaryScale: { replicas: 1 } }, { setWeight: 50 }] }, { replicas: 4 }),
    'Canary steps: scale the canary → 50% → all.',
  ),
  pauses: course(
    canary(pauses(undefined, 90, '10m', '7200')),
    'Canary steps: pause until promoted → pause 90s → pause 10m → pause 2h → all.',
  ),
  analyses: course(
    canary({ analysis, steps: [{ analysis }] }),
    'Canary steps: analysis → all. An analysis in the background can abort it.',
  ),
  'many steps': course(canary(weights(...Array(14).fill(5))), `Canary steps: ${'5% → '.repeat(12)}2 more steps → all.`),
  'a count that an autoscaler owns': [
    { ...release(canary(weights(20), { replicas: 4 })), context: autoscaler },
    STARTS,
    'Canary steps: 20% → all.',
    AFTER,
  ],
  'the rounding and history of 0.3': [
    release(canary(weights(30), { replicas: 4 }), onRollouts('0.3')),
    STARTS,
    'Canary steps: 30% (2 of 5 pods) → all, with up to 1 extra pod and none unavailable.',
    DEADLINE,
  ],

  'blue-green': course(
    blueGreen(),
    'Service "cart" switches to it once its pods are ready; the old pods stop 30s later.',
  ),
  'a promotion by hand': course(
    blueGreen({ autoPromotionEnabled: false, autoPromotionSeconds: 60, scaleDownDelaySeconds: 300 }),
    'Service "cart" switches to it once its pods are ready and someone promotes it; the old pods stop 5m later.',
  ),
  'a promotion after a while': course(
    blueGreen({ autoPromotionSeconds: 60 }),
    'Service "cart" switches to it once its pods are ready and 1m has passed; the old pods stop 30s later.',
  ),
  'analyses around the promotion': course(
    blueGreen({ prePromotionAnalysis: analysis, postPromotionAnalysis: analysis }),
    'Service "cart" switches to it once its pods are ready and its analysis has passed; the old pods stay until the analysis after it has passed.',
  ),

  'its own deadline and history': [
    release(rollout({ progressDeadlineSeconds: 120, progressDeadlineAbort: true, revisionHistoryLimit: 0 })),
    STARTS,
    REPLACED,
    'After 120s without progress it is aborted. No old ReplicaSet is kept.',
  ],
  'a revision while paused': [
    release(rollout({ paused: true })),
    `A new revision starts because ${CAUSE}, but waits for as long as spec.paused is true.`,
    REPLACED,
    AFTER,
  ],
  'another workload': [
    {
      base: referring(),
      head: referring({ name: 'basket' }),
      context: [deployment(), deployment({ template: next }, { name: 'basket' })],
    },
    `A new revision starts because its workload's ${CAUSE}.`,
    REPLACED,
    AFTER,
  ],
  'another workload that is not in the scope': [
    { base: referring(), head: referring({ name: 'basket' }) },
    'A new revision starts if the new source has another pod template.',
  ],

  'a pod default written out': [
    edit({}, { template: template({}, { dnsPolicy: 'ClusterFirst' }) }),
    'No new revision.',
  ],
  scaling: [edit({ replicas: 2 }, { replicas: 5 }), 'No new revision. Scales up from 2 to 5 pods.'],
  'other steps': [
    { base: canary(weights(20)), head: canary(weights(30)) },
    'No new revision. The steps change, so an update that is under way starts again from the first; a finished one does not.',
  ],
  pausing: [edit({}, { paused: true }), 'No new revision. Updates are paused.'],
  resuming: [edit({ paused: true }, {}), 'No new revision. Updates resume.'],
  'less history': [
    edit({}, { revisionHistoryLimit: 3 }),
    'No new revision. Old ReplicaSets beyond the newest 3 are deleted.',
  ],
  'a restart': [
    edit({}, { restartAt: '2026-01-01T00:00:00Z' }),
    'No new revision. Pods made before "2026-01-01T00:00:00Z" restart.',
  ],
});

forecastTable('Deployment', {
  'one that lends its template': [
    { ...release(deployment({ replicas: 0 })), context: referring() },
    'No pod restarts.',
    'Rollout "cart" uses this template, and starts a new revision.',
  ],
});

describe('podsForWeight', () => {
  const today = Release.of('1.9');

  test.each([
    [10, 25, false, 3, 7],
    [10, 1, false, 1, 9],
    [10, 99, false, 9, 1],
    [3, 50, true, 2, 2],
    [1, 40, false, 0, 1],
    [1, 40, true, 1, 1],
  ])('%i pods at %i%%, surge %s', (replicas, weight, canSurge, canary, stable) => {
    expect(podsForWeight(replicas, weight, canSurge, today)).toEqual({ canary, stable });
  });

  test('keeps the count, and leaves neither side of a split empty', () => {
    const property = fc.property(
      fc.integer({ min: 2, max: 200 }),
      fc.integer({ min: 1, max: 99 }),
      fc.boolean(),
      (replicas, weight, canSurge) => {
        const { canary, stable } = podsForWeight(replicas, weight, canSurge, today);
        expect(canSurge ? [replicas, replicas + 1] : [replicas]).toContain(canary + stable);
        expect(Math.min(canary, stable)).toBeGreaterThan(0);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
