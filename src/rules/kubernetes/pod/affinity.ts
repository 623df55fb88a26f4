import { dnsLabel, qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { podAffinityTerms } from '../../../manifest/pod-template.js';
import { inRange, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat } from '../common/expect.js';
import { checkNodeSelector, checkNodeSelectorTerm } from '../common/node-selector.js';
import { checkLabelSelector, hasInvalidValues } from '../common/selectors.js';
import { examplePod, type Pod, type PodCheck } from './pod.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export const affinity: PodCheck = {
  id: 'kubernetes/affinity',
  remedy: 'Correct the term.',
  docs: {
    summary:
      'Affinity terms have valid selectors, a topology key, and a weight from 1 to 100 where they are preferred.',
    why: `\`In\` and \`NotIn\` need values, \`Exists\` and \`DoesNotExist\` take none, and \`Gt\` and \`Lt\` take one.
From Kubernetes 1.33 the values of a required node affinity must be label values, unless the live object has others.`,
    example: examplePod({
      spec: `affinity:\n  podAntiAffinity:\n    ${REQUIRED}:\n      - labelSelector:\n          matchLabels:\n            app: cart`,
    }),
  },
  check(pod, report) {
    const all = pod.spec.get('affinity');
    if (!all.present) return;
    for (const kind of all.entries) {
      for (const preferred of kind.get(PREFERRED).items) {
        if (required(preferred.get('weight'), report)) inRange(preferred.get('weight'), report, 1, 100);
        checkNodeSelectorTerm(preferred.get('preference'), report, { allowInvalidValues: true });
      }
    }
    checkRequiredNodes(pod, report);
    const allowInvalidValues = pod.old && podAffinityTerms(pod.old.spec).flatMap(selectorsOf).some(hasInvalidValues);
    for (const term of podAffinityTerms(pod.spec)) {
      for (const selector of selectorsOf(term)) checkLabelSelector(selector, report, { allowInvalidValues });
      for (const namespace of term.get('namespaces').items) requiredFormat(namespace, report, dnsLabel);
      requiredFormat(term.get('topologyKey'), report, qualifiedName);
      checkLabelKeys(term, report, 1);
    }
  },
};

function selectorsOf(term: Field): Field[] {
  return [term.get('labelSelector'), term.get('namespaceSelector')];
}

export function requiredNodes(spec: Field): Field {
  return spec.at(['affinity', 'nodeAffinity', REQUIRED]);
}

function checkRequiredNodes({ spec, old, release }: Pod, report: Report): void {
  const liveHasInvalid = old && requiredNodes(old.spec).get('nodeSelectorTerms').items.some(hasInvalidValues);
  checkNodeSelector(requiredNodes(spec), report, { allowInvalidValues: liveHasInvalid || !release.atLeast('1.33') });
}

/**
 * `matchLabelKeys` and `mismatchLabelKeys`. A matched key may be in the selector `mostUses` times: where the server
 * itself writes the key into a Pod's selector, it has to allow one use.
 */
export function checkLabelKeys(term: Field, report: Report, mostUses: 0 | 1): void {
  const selector = term.get('labelSelector');
  const [matched, mismatched] = [term.get('matchLabelKeys'), term.get('mismatchLabelKeys')];
  for (const keys of [matched, mismatched]) {
    if (!keys.empty && !selector.present) report(keys, 'must not be set without a labelSelector');
    for (const key of keys.items) requiredFormat(key, report, qualifiedName);
  }
  for (const key of matched.items) {
    const expressions = selector.get('matchExpressions').items.filter((item) => item.get('key').value === key.value);
    const uses = expressions.length + Number(selector.get('matchLabels').get(key.string).present);
    if (uses > mostUses) report(key, `is ${key.shown}, which is in the labelSelector too`);
    if (mismatched.items.some((other) => other.value === key.value)) {
      report(key, `is ${key.shown}, which is in mismatchLabelKeys too`);
    }
  }
}
