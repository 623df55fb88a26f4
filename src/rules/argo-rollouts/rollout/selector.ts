import { sameJson } from '../../../manifest/json.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { changesAt, reportChanges } from '../../changes.js';
import {
  checkLabelSelector,
  isEmptySelector,
  reportUnmet,
  unmetRequirements,
} from '../../kubernetes/common/selectors.js';
import { canary } from '../examples.js';
import { rolloutRule, through } from '../rule.js';
import { templateOf, workloadTemplates } from '../workload.js';

export const rolloutSelector = rolloutRule({
  id: 'argo-rollouts/selector',
  reads: workloadTemplates('metadata', 'labels'),
  remedy: "Give the Rollout a selector that matches its template's labels.",
  docs: {
    summary: 'A Rollout has a selector, and it matches the pod template',
    why: 'With `workloadRef` the selector may be empty, or be left to the Deployment or ReplicaSet. A PodTemplate has none to give. Before 0.9 the controller does not compare selector and labels.',
    example: { head: canary('steps: []').replace('matchLabels: {app: cart}', 'matchLabels: {app: basket}') },
  },
  check({ object, scope, releases }, report) {
    const [selector, reference] = [object.at('spec.selector'), object.at('spec.workloadRef')];
    if (!selector.present) {
      if (!reference.present) report(selector, 'is required');
      else if (reference.get('kind').string === 'PodTemplate')
        report(selector, 'is required, as a PodTemplate has none');
      return;
    }
    if (isEmptySelector(selector) && !reference.present) report(selector, 'is empty, and so would select every pod');
    if (!releases['argo-rollouts'].atLeast('0.9')) return;
    checkLabelSelector(selector, report);
    const labels = templateOf(object, scope)?.at('metadata.labels');
    if (!labels) return;
    for (const unmet of unmetRequirements(selector, labels)) {
      reportUnmet([unmet], labels, reference.present ? through(unmet, report) : report);
    }
  },
});

export const immutableSelector = rolloutRule({
  id: 'argo-rollouts/immutable-selector',
  from: '1.9',
  consequence: 'The selector is immutable, so the sync will fail.',
  remedy: 'Keep the old value, or give the Rollout a new name so that it is created afresh.',
  docs: {
    summary: "A Rollout's selector does not change",
    why: 'The CRD refuses any change, even to the order of a list. Adding or removing the whole selector, as with `workloadRef`, passes. Earlier releases accept a change and leave the old ReplicaSets running.',
    example: { base: canary('steps: []'), head: canary('steps: []').replaceAll('app: cart', 'app: basket') },
  },
  check(change, report) {
    const [before, after] = [change.old?.at('spec.selector'), change.object.at('spec.selector')];
    if (!before?.present || !after.present || sameJson(before.value, after.value)) return;
    const changes = changesAt(change, after.path);
    reportChanges(changes, report);
    // The CRD compares what is written, so an empty list is not the same as none.
    if (changes.length === 0 && !holdsUnknown(before.value) && !holdsUnknown(after.value)) {
      report(after, `changes from ${before.shown} to ${after.shown}`);
    }
  },
});
