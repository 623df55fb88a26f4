import type { Field } from '../../manifest/field.js';
import type { Cluster } from '../../schema/knative/cluster.js';
import { POD_AUTOSCALER } from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { SETTINGS } from '../../schema/knative/settings.js';
import { inRange, oneOf } from '../expect.js';
import type { Report } from '../rule.js';
import { isTrue, refusalBy, withinLimit } from './cluster-settings.js';
import { service } from './examples.js';
import { clusterOf, KINDS_WITH_POD, knativeRule, specRule } from './knative-rule.js';

export const concurrency = knativeRule({
  id: 'knative/concurrency',
  kinds: [...KINDS_WITH_POD, POD_AUTOSCALER],
  remedy: 'Give the number of requests that one pod takes at once, or 0 for no limit.',
  docs: {
    summary: "`containerConcurrency` is within the cluster's bounds, and agrees with `concurrencyModel`.",
    why: 'The concurrency is from 0, which means no limit, to 1000. From 0.14 `container-concurrency-max-limit` in `config-defaults` moves the ceiling, and `allow-container-concurrency-zero` can forbid 0. Up to 0.5 the older `concurrencyModel` must say the same: `Multi` goes with 0, `Single` with 1, and neither with more.',
    example: { head: service({ pod: 'containerConcurrency: -1' }) },
  },
  check(change, report) {
    const isAutoscaler = change.id.groupKind === POD_AUTOSCALER;
    const spec = (isAutoscaler ? change.object : revisionOf(change.object)).get('spec');
    if (!spec.present) return;
    const cluster = clusterOf(change);
    const count = spec.get('containerConcurrency');
    if (inRange(count, report, 0)) withinLimit(count, report, cluster, SETTINGS.maxConcurrency);
    if (count.value === 0 || (isAutoscaler && !count.present)) checkZero(count, report, cluster);
    if (cluster.release.atMost(isAutoscaler ? '0.5' : '0.6')) checkModel(spec, report, cluster);
  },
});

export const timeout = specRule({
  id: 'knative/timeout',
  releases: { system: 'knative', from: '0.3' },
  remedy: 'Give a number of seconds, or leave the field out for the default.',
  docs: {
    summary: "`timeoutSeconds` is within the cluster's maximum.",
    why: 'A request may take up to 600 seconds. From 0.7 `max-revision-timeout-seconds` in `config-defaults` moves that ceiling, so a longer timeout is a warning until the setting is known.',
    example: { head: service({ pod: 'timeoutSeconds: 900' }) },
  },
  check(spec, report, cluster, { written }) {
    const seconds = written.at(spec.path).get('timeoutSeconds');
    if (inRange(seconds, report, 0)) withinLimit(seconds, report, cluster, SETTINGS.maxTimeout);
  },
});

function checkZero(count: Field, report: Report, cluster: Cluster): void {
  const admitted = cluster.admits(SETTINGS.zeroConcurrency, isTrue);
  if (admitted === 'yes') return;
  const details = refusalBy(SETTINGS.zeroConcurrency, admitted, cluster, 'Set it to 1 or more');
  report(count, 'is 0, which means no limit, but the cluster wants a limit', details);
}

function checkModel(spec: Field, report: Report, { release }: Cluster): void {
  const model = spec.get('concurrencyModel');
  if (!oneOf(model, report, ['Single', 'Multi']) || !model.present || !release.atMost('0.5')) return;
  const count = spec.get('containerConcurrency');
  const meant = model.value === 'Single' ? 1 : 0;
  if ((count.number ?? meant) !== meant) {
    report(count, `is ${count.shown}, but concurrencyModel ${model.shown} means ${meant}`, {
      remedy: 'Remove concurrencyModel, which containerConcurrency replaces.',
    });
  }
}
