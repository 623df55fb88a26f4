import { parseInteger } from '../../../formats/go.js';
import type { Field } from '../../../manifest/field.js';
import { isObject } from '../../../manifest/json.js';
import { inRange, required } from '../../expect.js';
import { createRule, type Report } from '../../rule.js';
import { nonNegativeMembers } from '../common/expect.js';
import {
  checkLabelSelector,
  isEmptySelector,
  reportUnmet,
  unmetLabels,
  unmetRequirements,
} from '../common/selectors.js';
import { exampleWorkload } from './examples.js';

const SELECTING = ['apps/ReplicaSet', 'apps/Deployment', 'apps/DaemonSet', 'apps/StatefulSet'];
const CONTROLLERS = ['ReplicationController', ...SELECTING];

export const workloadSelector = createRule({
  id: 'kubernetes/workload-selector',
  kinds: CONTROLLERS,
  remedy: 'Give the pod template every label that the selector asks for.',
  docs: {
    summary: 'A workload has a valid selector that is not empty, and that matches its own pod template.',
    why: 'A controller finds its pods by the selector. One that missed the pods it creates would create them forever.',
    example: { head: exampleWorkload('Deployment').replace('        app: cart', '        app: basket') },
  },
  check({ id, object }, report) {
    const spec = object.get('spec');
    const selector = spec.get('selector');
    const labels = spec.at('template.metadata.labels');
    const isPlain = id.kind === 'ReplicationController';
    if (isPlain ? selector.empty : isEmptySelector(selector)) {
      report(selector, 'must ask for at least one label', { remedy: 'Select the labels of the pod template.' });
    } else if (isPlain) reportUnmet(unmetLabels(selector, labels), labels, report);
    else checkSelectsTemplate(selector, labels, report);
  },
});

export function checkSelectsTemplate(selector: Field, labels: Field, report: Report): void {
  checkLabelSelector(selector, (field, what, details) =>
    report(field, what, { remedy: 'Correct the selector.', ...details }),
  );
  reportUnmet(unmetRequirements(selector, labels), labels, report);
}

export const workloadCounts = createRule({
  id: 'kubernetes/workload-count',
  kinds: CONTROLLERS,
  remedy: 'Correct the number.',
  docs: {
    summary: 'A workload’s counts and times are not negative, and its progress deadline outlasts `minReadySeconds`.',
    why: 'The deadline is 600 seconds unless set, so a `minReadySeconds` of 600 or more needs a longer one.',
    example: { head: exampleWorkload('Deployment', { spec: 'minReadySeconds: 900' }) },
  },
  check({ id, object }, report) {
    const spec = object.get('spec');
    nonNegativeMembers(spec, report, ['replicas', 'minReadySeconds']);
    if (id.kind === 'StatefulSet') inRange(spec.at('ordinals.start'), report, 0);
    else inRange(spec.get('revisionHistoryLimit'), report, 0);
    if (id.kind === 'Deployment') checkDeployment(object, report);
    if (id.kind === 'DaemonSet') checkCounter(object, 'deprecated.daemonset.template.generation', -Infinity, report);
  },
});

function checkDeployment(deployment: Field, report: Report): void {
  const deadline = deployment.at('spec.progressDeadlineSeconds');
  const ready = deployment.at('spec.minReadySeconds').number ?? 0;
  if (inRange(deadline, report, 0) && (deadline.number ?? Infinity) <= ready) {
    report(deadline, `is ${deadline.shown}, but must be more than minReadySeconds (${ready})`);
  }
  checkCounter(deployment, 'deprecated.deployment.rollback.to', 0, report);
}

/** A field of an older API, which lives on as an annotation. */
function checkCounter(object: Field, key: string, least: number, report: Report): void {
  const annotation = object.at(['metadata', 'annotations', key]);
  if (annotation.empty) return;
  const value = parseInteger(annotation.string);
  if (value === undefined || value < least) report(annotation, `is ${annotation.shown}, but must be a whole number`);
}

export const controllerRevision = createRule({
  id: 'kubernetes/controller-revision',
  kinds: ['apps/ControllerRevision'],
  remedy: 'Correct it, or leave revisions to the controller that makes them.',
  docs: {
    summary: 'A ControllerRevision has `data`, and a `revision` that is not negative.',
    why: 'From Kubernetes 1.31 the data must be an object.',
    example: { head: 'apiVersion: apps/v1\nkind: ControllerRevision\nmetadata:\n  name: cart-1\nrevision: 1\n' },
  },
  check({ object, old, releases }, report) {
    const data = object.get('data');
    inRange(object.get('revision'), report, 0);
    if (!data.present) required(data, report);
    else if (!old && !isObject(data.value) && releases.kubernetes.atLeast('1.31')) report(data, 'must be an object');
  },
});
