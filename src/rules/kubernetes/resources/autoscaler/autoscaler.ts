import type { Field } from '../../../../manifest/field.js';
import { inRange, oneOf, required } from '../../../expect.js';
import { createRule, type Change, type Report } from '../../../rule.js';
import { requiredFormat, requiredOneOf } from '../../common/expect.js';
import { example } from '../example.js';
import { requiredInRange } from '../expect.js';
import { parseApiVersion, pathSegment } from '../formats.js';

export const AUTOSCALER = 'autoscaling/HorizontalPodAutoscaler';

export function autoscalerExample(rest: string): { head: string } {
  const target = 'scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: cart }';
  return { head: example('autoscaling/v2 HorizontalPodAutoscaler', 'cart', `\nspec:\n  ${target}\n  ${rest}`) };
}

export const autoscaler = createRule({
  id: 'kubernetes/autoscaler',
  kinds: [AUTOSCALER],
  remedy: 'Correct the target or the numbers of replicas.',
  docs: {
    summary: 'A HorizontalPodAutoscaler names its target, and has 1 ≤ minReplicas ≤ maxReplicas.',
    why: 'From Kubernetes 1.34 the `apiVersion` of a new target must give its group. Scaling to zero needs an Object or External metric, and then is a warning, as it also needs the feature gate `HPAScaleToZero`.',
    example: autoscalerExample('minReplicas: 5\n  maxReplicas: 3'),
  },
  check(change, report) {
    const spec = change.object.get('spec');
    const [min, max] = [spec.get('minReplicas'), spec.get('maxReplicas')];
    if (min.value === 0 && spec.get('metrics').items.some(worksWithoutPods)) {
      report(min, 'is 0', { dependsOn: 'whether the feature gate HPAScaleToZero is on, which it is not by default' });
    } else inRange(min, report, 1);
    if (requiredInRange(max, report, 1) && (max.number ?? Infinity) < (min.number ?? 0)) {
      report(max, `is ${max.shown}, but must be at least minReplicas (${min.shown})`);
    }
    checkObjectReference(spec.get('scaleTargetRef'), report);
    checkTargetVersion(change, report);
  },
});

function worksWithoutPods(metric: Field): boolean {
  const type = metric.get('type');
  return type.unknown || type.value === 'Object' || type.value === 'External';
}

export function checkObjectReference(reference: Field, report: Report): void {
  requiredFormat(reference.get('kind'), report, pathSegment);
  requiredFormat(reference.get('name'), report, pathSegment);
}

function checkTargetVersion({ object, old, releases }: Change, report: Report): void {
  if (!releases.kubernetes.atLeast('1.34')) return;
  const [target, oldTarget] = [object.at('spec.scaleTargetRef'), old?.at('spec.scaleTargetRef')];
  const [version, kind] = [target.get('apiVersion'), target.get('kind')];
  if (oldTarget && ['apiVersion', 'kind'].every((key) => oldTarget.get(key).value === target.get(key).value)) return;
  const parsed = parseApiVersion(version.string);
  if (!parsed || (parsed.group === '' && kind.value !== 'ReplicationController' && !kind.unknown)) {
    report(version, `is ${version.shown}, but must be a group and a version, such as apps/v1`);
  }
}

export const autoscalerBehavior = createRule({
  id: 'kubernetes/autoscaler-behavior',
  kinds: [AUTOSCALER],
  remedy: 'Correct the scaling rule.',
  docs: {
    summary: "A HorizontalPodAutoscaler's scaling rules are within their bounds.",
    why: 'A stabilization window lasts an hour at most. A policy has a positive value and a period of up to 30 minutes.',
    example: autoscalerExample('maxReplicas: 3\n  behavior:\n    scaleDown: { stabilizationWindowSeconds: 7200 }'),
  },
  check({ object }, report) {
    for (const rules of object.at('spec.behavior').entries) {
      const policies = rules.get('policies');
      inRange(rules.get('stabilizationWindowSeconds'), report, 0, 3600);
      oneOf(rules.get('selectPolicy'), report, ['Max', 'Min', 'Disabled']);
      if (policies.present) required(policies, report);
      for (const policy of policies.items) {
        const [value, period] = [policy.get('value'), policy.get('periodSeconds')];
        requiredOneOf(policy.get('type'), report, ['Pods', 'Percent']);
        requiredInRange(value, report, 1);
        requiredInRange(period, report, 1, 1800);
      }
    }
  },
});
