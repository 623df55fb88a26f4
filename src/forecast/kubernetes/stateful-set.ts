import { counted } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import type { Change } from '../../rules/rule.js';
import type { Forecaster } from '../forecaster.js';
import { controller, NO_RESTART, onDelete } from './controllers.js';
import { knownReplicas } from './rolling-update.js';

const partitionOf = (set: Field | undefined) => set?.at('spec.updateStrategy.rollingUpdate.partition').number ?? 0;

const pods = controller(['apps/StatefulSet'], (change, cause) => {
  const { object, old } = change;
  if (object.at('spec.updateStrategy.type').value === 'OnDelete') return [cause ? onDelete(cause) : NO_RESTART];
  const partition = partitionOf(object);
  if (!cause) {
    const lowered = `The partition drops from ${partitionOf(old)} to ${partition}`;
    return [
      partition < partitionOf(old) ? `${lowered}, so the pods between restart if they are out of date.` : NO_RESTART,
    ];
  }
  const replicas = partition > 0 ? knownReplicas(change) : undefined;
  if (replicas !== undefined && partition >= replicas)
    return [`${cause}, but the partition of ${partition} holds back every pod.`];
  const held = partition > 0 ? ` The partition holds back the first ${counted(partition, 'pod')}.` : '';
  return [`Pods restart because ${cause}.`, `They are replaced one at a time, from the highest ordinal down.${held}`];
});

export const statefulSet: Forecaster = {
  kinds: pods.kinds,
  describe: (change) => [...pods.describe(change), ...describeScaledClaims(change)],
  describeDeletion: ({ old }) => describeClaims(old, 'whenDeleted', 'its pods'),
};

function describeScaledClaims({ old, object }: Change): string[] {
  const [before = 0, after = Infinity] = [old?.at('spec.replicas').number, object.at('spec.replicas').number];
  return after < before ? describeClaims(object, 'whenScaled', 'the removed pods') : [];
}

function describeClaims(set: Field, occasion: string, whose: string): string[] {
  const policy = set.at('spec.persistentVolumeClaimRetentionPolicy').get(occasion);
  if (set.at('spec.volumeClaimTemplates').empty || policy.unknown) return [];
  return [`The claims of ${whose} are ${policy.value === 'Delete' ? 'deleted' : 'kept'}.`];
}
