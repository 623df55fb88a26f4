import { parseFloat64 } from '../../formats/go-float.js';
import { parseInteger } from '../../formats/go.js';
import type { Release } from '../../formats/release.js';
import { listOf } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import type { Cluster } from '../../schema/knative/cluster.js';
import * as kinds from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { SETTINGS } from '../../schema/knative/settings.js';
import { oneOf } from '../expect.js';
import type { Change, Report } from '../rule.js';
import { annotation, checkDuration, checkNumber, readInteger } from './annotation-values.js';
import { isTrue, refusalBy } from './cluster-settings.js';
import { service } from './examples.js';
import { clusterOf, KINDS_WITH_POD, KINDS_WITH_TEMPLATE, knativeRule } from './knative-rule.js';

const { CLASS_ANNOTATION, HPA, KPA, METRIC_ANNOTATION, POD_AUTOSCALER, ROUTE } = kinds;
const GROUP = 'autoscaling.knative.dev';

export const autoscaling = knativeRule({
  id: 'knative/autoscaling',
  kinds: [...KINDS_WITH_POD, ROUTE, POD_AUTOSCALER],
  remedy: 'Correct the annotation, or remove it for the default.',
  docs: {
    summary: 'The `autoscaling.knative.dev` annotations hold values that the autoscaler can use.',
    why: 'The webhook reads each of them: the bounds of the scale and their order, the target, the percentages, the windows and delays, the class, and a metric that the class supports. Three checks rest on `config-autoscaler`, and are warnings until it is known: the metric where no class is given, an `initial-scale` of 0, and `max-scale-limit`. Where a key is written both with dashes and in camelCase, only the first is read.',
    example: { head: service({ template: `annotations:\n  ${GROUP}/min-scale: '5'\n  ${GROUP}/max-scale: '3'` }) },
  },
  check(change, report) {
    const { object, id, releases } = change;
    if (!refusesOwnAnnotations(change)) checkAnnotations(object.at('metadata.annotations'), report, change);
    if (KINDS_WITH_TEMPLATE.includes(id.groupKind) && releases.knative.atLeast('0.8')) {
      checkAnnotations(revisionOf(object).at('metadata.annotations'), report, change);
    }
  },
});

export const misplacedAutoscaling = knativeRule({
  id: 'knative/misplaced-autoscaling',
  kinds: [...KINDS_WITH_TEMPLATE, ROUTE],
  releases: { system: 'knative', from: '0.18' },
  remedy: 'Move it to spec.template.metadata.annotations of the Service or the Configuration.',
  docs: {
    summary: 'Autoscaling annotations are on the template, not on the Service, the Configuration or the Route.',
    why: 'It is the Revision that scales, and it takes its annotations from the template. Anywhere else they would do nothing, so the webhook refuses them.',
    example: { head: service({ metadata: `annotations:\n  ${GROUP}/min-scale: '1'` }) },
  },
  check(change, report) {
    if (!refusesOwnAnnotations(change)) return;
    for (const each of change.object.at('metadata.annotations').entries) {
      if (each.name.startsWith(GROUP)) report(each, `is on the ${change.id.kind} itself, where it scales nothing`);
    }
  },
});

function refusesOwnAnnotations({ id, releases }: Change): boolean {
  if (id.version === 'v1alpha1' || id.groupKind === kinds.REVISION) return false;
  return releases.knative.atLeast(id.groupKind === ROUTE ? '0.22' : '0.18');
}

function checkAnnotations(annotations: Field, report: Report, change: Change): void {
  if (!annotations.entries.some(({ name }) => name.startsWith(GROUP))) return;
  const cluster = clusterOf(change);
  const { release } = cluster;
  const named = (name: string) => annotation(annotations, GROUP, name, release);
  checkScale(named, annotations.get(`${GROUP}/activation-scale`), report, cluster);
  if (release.atLeast(change.id.groupKind === POD_AUTOSCALER ? '0.3' : '0.9')) checkMetric(annotations, report, change);
  if (!release.atLeast('0.8')) return;
  checkTargets(named, report, release);
  checkDurations(named, report, release);
  const scaler = named('class');
  if (release.atLeast('0.16') && scaler.string.endsWith('.knative.dev')) oneOf(scaler, report, [KPA, HPA]);
  if (release.atLeast('0.22') && scaler.value === KPA) {
    oneOf(named('metric-aggregation-algorithm'), report, ['', 'linear', 'weighted-exponential', 'weightedExponential']);
  }
}

type Named = (name: string) => Field;

function checkScale(named: Named, activation: Field, report: Report, cluster: Cluster): void {
  const { release } = cluster;
  const [lowest, highest] = [named('min-scale'), named('max-scale')];
  const least = release.atLeast('0.6') ? 0 : 1;
  const min = readInteger(lowest, report, least) ?? 0;
  const max = readInteger(highest, report, least);
  if (max && max < min) report(highest, `is ${highest.shown}, but must not be below the minimum scale of ${min}`);
  if (max !== undefined) checkScaleLimit(highest, max, report, cluster);
  const start = release.atLeast('1.7') ? readInteger(activation, report, 2) : undefined;
  if (start && start < min) report(activation, `is ${activation.shown}, but must not be below min-scale, ${min}`);
  if (start && max && start > max)
    report(activation, `is ${activation.shown}, but must not be above max-scale, ${max}`);
  const initial = named('initial-scale');
  if (release.atLeast('0.15') && readInteger(initial, report, 0, 64) === 0) {
    const admitted = cluster.admits(SETTINGS.zeroInitialScale, isTrue);
    if (admitted === 'yes') return;
    const details = refusalBy(SETTINGS.zeroInitialScale, admitted, cluster, 'Set it to 1 or more');
    report(initial, `is ${initial.shown}, but a new Revision must start with a pod`, details);
  }
}

function checkScaleLimit(field: Field, max: number, report: Report, cluster: Cluster): void {
  const admitted = cluster.admits(SETTINGS.maxScaleLimit, (text) => {
    const limit = parseInteger(text);
    return !limit || (max >= 1 && max <= limit);
  });
  if (admitted === 'yes') return;
  const limits = cluster.values(SETTINGS.maxScaleLimit).filter((limit) => limit !== '0');
  const details = refusalBy(SETTINGS.maxScaleLimit, admitted, cluster, 'Keep it in that range');
  report(field, `is ${field.shown}, but must be from 1 to ${listOf(limits, 'or')}`, details);
}

function checkTargets(named: Named, report: Report, release: Release): void {
  checkNumber(named('target'), report, release.atLeast('0.13') ? 0.01 : 1);
  checkNumber(named('target-utilization-percentage'), report, 1, 100);
  checkNumber(named('panic-window-percentage'), report, 1, 100);
  checkNumber(named('panic-threshold-percentage'), report, 110, 1000);
  const burst = named('target-burst-capacity');
  const capacity = parseFloat64(burst.string);
  if (burst.present && (capacity === undefined || (capacity < 0 && capacity !== -1))) {
    report(burst, `is ${burst.shown}, but must be a number of at least 0, or -1 for no limit`);
  }
}

function checkDurations(named: Named, report: Report, release: Release): void {
  const window = named('window');
  checkDuration(window, report, { min: '6s', max: '1h', wholeSeconds: release.atLeast('0.18') });
  const onResource = named('class').value === HPA && ['cpu', 'memory'].includes(named('metric').string);
  if (window.present && onResource && release.within({ from: '0.10', to: '1.0' })) {
    report(window, `must not be set with the metric ${named('metric').shown} before Knative 1.1`);
  }
  if (release.atLeast('0.15')) {
    checkDuration(named('scale-to-zero-pod-retention-period'), report, { min: '0s', max: '1h', wholeSeconds: false });
  }
  if (release.atLeast('0.19')) {
    checkDuration(named('scale-down-delay'), report, { min: '0s', max: '1h', wholeSeconds: true });
  }
}

/** Undefined where the class takes any metric. */
function metricsOf(scaler: string, release: Release): string[] | undefined {
  const rps = release.atLeast('0.9') ? ['rps'] : [];
  if (scaler === KPA) return ['concurrency', ...rps];
  if (scaler !== HPA || release.atLeast('1.1')) return undefined;
  if (release.within({ from: '0.7', to: '0.15' })) return ['cpu', 'concurrency', ...rps];
  return release.atLeast('0.25') ? ['cpu', 'memory'] : ['cpu'];
}

function checkMetric(annotations: Field, report: Report, change: Change): void {
  const metric = annotations.get(METRIC_ANNOTATION);
  if (!metric.present) return;
  const cluster = clusterOf(change);
  const { release } = cluster;
  const supports = (scaler: string) =>
    metricsOf(scaler, release)?.includes(metric.string) ?? (scaler !== HPA || metric.string !== '');
  const wanted = (scaler: string) => listOf(metricsOf(scaler, release) ?? ['the name of a metric'], 'or');
  const stated = change.written.at(annotations.path).get(CLASS_ANNOTATION);
  const usesDefault = !stated.present && release.atLeast(change.id.groupKind === POD_AUTOSCALER ? '0.13' : '1.11');
  if (!usesDefault) {
    const scaler = stated.present ? stated.string : KPA;
    if (!supports(scaler)) report(metric, `is ${metric.shown}, but the class ${scaler} takes ${wanted(scaler)}`);
    return;
  }
  const admitted = cluster.admits(SETTINGS.autoscalerClass, supports);
  const refusing = cluster.values(SETTINGS.autoscalerClass).find((scaler) => !supports(scaler));
  if (refusing === undefined) return;
  const details = refusalBy(SETTINGS.autoscalerClass, admitted, cluster, `Add a ${CLASS_ANNOTATION} that supports it`);
  report(metric, `is ${metric.shown}, but the default class ${refusing} takes ${wanted(refusing)}`, details);
}
