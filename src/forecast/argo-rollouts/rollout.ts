// All of this assumes that the revision on the base is stable and fully promoted.
import { counted } from '../../formats/wording.js';
import { Field } from '../../manifest/field.js';
import { amountOf } from '../../rules/argo-rollouts/defaults.js';
import { canaryOf } from '../../rules/argo-rollouts/rule.js';
import { templateOf, withPodDefaults, WORKLOADS } from '../../rules/argo-rollouts/workload.js';
import { changesAt } from '../../rules/changes.js';
import type { Change } from '../../rules/rule.js';
import { ROLLOUT } from '../../schema/argo-rollouts/kinds.js';
import { shapeOf } from '../../schema/compiled.js';
import type { Forecaster } from '../forecaster.js';
import { describeScaling, knownReplicas } from '../kubernetes/rolling-update.js';
import { describeCause, templateChanges } from '../kubernetes/template-changes.js';
import { describeBlueGreen, describeCanary } from './strategies.js';

const SCALE_DOWN = new Map([
  ['onsuccess', 'once they are healthy'],
  ['progressively', 'as they become ready'],
]);

/** Why there is a new revision. The controller compares the templates after the defaults of a ReplicaSet. */
function causeOfRevision(change: Change, old: Field): string | undefined {
  const [before, after] = [templateOf(old, change.oldScope), templateOf(change.object, change.scope)];
  if (!before || !after) return undefined;
  const asWorkload = (template: Field) => new Field({ spec: { template: withPodDefaults(template, change).value } });
  const shape = { properties: { spec: { properties: { template: shapeOf('core.v1.PodTemplateSpec') } } } };
  const schema = { ...change.schema, shape };
  const changes = templateChanges({ ...change, old: asWorkload(before), object: asWorkload(after), schema });
  if (changes.length === 0) return undefined;
  return `${change.object.at('spec.workloadRef').present ? "its workload's " : ''}${describeCause(changes)}`;
}

function describeHistory({ object, releases }: Change): string[] {
  const field = object.at('spec.revisionHistoryLimit');
  const limit = amountOf(field);
  const keepsAll = limit === 2 ** 31 - 1 || (!field.present && releases['argo-rollouts'].atMost('0.5'));
  if (keepsAll || Number.isNaN(limit)) return [];
  return [limit === 0 ? 'No old ReplicaSet is kept.' : `Old ReplicaSets beyond the newest ${limit} are deleted.`];
}

function describeDeadline(spec: Field): string[] {
  const seconds = amountOf(spec.get('progressDeadlineSeconds'));
  const outcome = spec.get('progressDeadlineAbort').isTrue ? 'aborted' : 'reported as timed out';
  return Number.isNaN(seconds) ? [] : [`After ${seconds}s without progress it is ${outcome}.`];
}

function describeRevision(change: Change, cause: string): string[] {
  const { object, releases } = change;
  const blueGreen = object.at('spec.strategy.blueGreen');
  const held = object.at('spec.paused').isTrue ? ', but waits for as long as spec.paused is true' : '';
  const course = blueGreen.present
    ? describeBlueGreen(blueGreen)
    : describeCanary(canaryOf(object), knownReplicas(change), releases['argo-rollouts']);
  return [
    [`A new revision starts because ${cause}${held}.`, ...describeScaling(change)].join(' '),
    course,
    [...describeDeadline(object.get('spec')), ...describeHistory(change)].join(' '),
  ].filter(Boolean);
}

function describeWithoutRevision(change: Change, old: Field): string[] {
  const changed = (path: string) => changesAt(change, `spec.${path}`).length > 0;
  const { object } = change;
  const effects = describeScaling(change);
  if (changed('strategy.canary.steps') && canaryOf(object).present) {
    effects.push(
      'The steps change, so an update that is under way starts again from the first; a finished one does not.',
    );
  }
  if (changed('paused')) effects.push(object.at('spec.paused').isTrue ? 'Updates are paused.' : 'Updates resume.');
  if (amountOf(object.at('spec.revisionHistoryLimit')) < amountOf(old.at('spec.revisionHistoryLimit'))) {
    effects.push(...describeHistory(change));
  }
  const restartAt = object.at('spec.restartAt');
  if (restartAt.present && changed('restartAt')) effects.push(`Pods made before ${restartAt.shown} restart.`);
  const unseen = !templateOf(old, change.oldScope) || !templateOf(object, change.scope);
  const moved = ['kind', 'name'].some((key) => changed(`workloadRef.${key}`));
  const verdict =
    unseen && moved ? 'A new revision starts if the new source has another pod template.' : 'No new revision.';
  return [[verdict, ...effects].join(' ')];
}

function describeCreation(change: Change): string {
  const replicas = knownReplicas(change);
  const pods = replicas === undefined ? 'its pods' : counted(replicas, 'pod');
  const first = `The first revision starts ${pods} at once, with no steps and no promotion.`;
  const reference = change.object.at('spec.workloadRef');
  const when = SCALE_DOWN.get(reference.get('scaleDown').string);
  return when ? `${first} Deployment ${reference.get('name').shown} is scaled to 0 ${when}.` : first;
}

export const rolloutForecaster: Forecaster = {
  kinds: [ROLLOUT],
  describe(change) {
    const { old } = change;
    if (!old) return [describeCreation(change)];
    const cause = causeOfRevision(change, old);
    return cause ? describeRevision(change, cause) : describeWithoutRevision(change, old);
  },
};

/** A workload lends its template to each Rollout whose `workloadRef` names it. */
export const referredWorkloadForecaster: Forecaster = {
  kinds: WORKLOADS.map(({ groupKind }) => groupKind),
  describe(change) {
    const { id, scope } = change;
    if (templateChanges(change, id.kind === 'PodTemplate' ? 'template' : 'spec.template').length === 0) return [];
    const refers = (rollout: Field) =>
      rollout.at('spec.workloadRef.kind').value === id.kind && rollout.at('spec.workloadRef.name').value === id.name;
    return scope
      .ofKind(ROLLOUT)
      .filter(refers)
      .map((rollout) => `Rollout ${rollout.at('metadata.name').shown} uses this template, and starts a new revision.`);
  },
};
