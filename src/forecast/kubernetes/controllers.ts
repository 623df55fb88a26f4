// What the controllers that keep pods running do with a change.
import { counted } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { isZeroAmount } from '../../rules/kubernetes/common/int-or-percent.js';
import type { Change } from '../../rules/rule.js';
import type { Forecaster } from '../forecaster.js';
import { describeBounds, describeScaling, knownReplicas, rollingBounds } from './rolling-update.js';
import { describeCause, templateChanges } from './template-changes.js';

export const NO_RESTART = 'No pod restarts.';

/** What a controller does with its running pods. `cause` is absent where the pod template stays as it is. */
export type Replacing = (change: Change, cause: string | undefined) => string[];

export function controller(kinds: readonly string[], replacing: Replacing): Forecaster {
  return {
    kinds,
    describe(change) {
      const replicas = change.object.at('spec.replicas').number;
      if (!change.old) return replicas === undefined ? [] : [`Starts ${counted(replicas, 'pod')}.`];
      const changes = templateChanges(change);
      const cause = changes.length > 0 ? describeCause(changes) : undefined;
      const wasStopped = change.old.at('spec.replicas').number === 0;
      const idle = replicas === 0 || (wasStopped && replicas !== undefined && knownReplicas(change) !== undefined);
      return [...describeScaling(change), ...(idle ? [NO_RESTART] : replacing(change, cause))];
    },
  };
}

export function onDelete(cause: string, when = 'the strategy is OnDelete'): string {
  return `${cause}, but ${when}: running pods stay as they are until they are deleted.`;
}

export const replicaSet = controller(['apps/ReplicaSet', 'ReplicationController'], ({ id }, cause) => [
  cause ? onDelete(cause, `a ${id.kind} does not roll out`) : NO_RESTART,
]);

export const deployment = controller(['apps/Deployment'], (change, cause) => {
  const spec = change.object.get('spec');
  const wasPaused = change.old?.at('spec.paused').isTrue;
  if (spec.get('paused').isTrue) {
    return [cause ? `${cause}, but no pod restarts while the Deployment is paused.` : NO_RESTART];
  }
  if (!cause) return [wasPaused ? 'Resumes: what changed while it was paused now rolls out.' : NO_RESTART];
  const restarts = `Pods restart because ${cause}.`;
  if (spec.at('strategy.type').value === 'Recreate') return [restarts, 'All of them stop before a new one starts.'];
  const [surge, unavailable] = [
    spec.at('strategy.rollingUpdate.maxSurge'),
    spec.at('strategy.rollingUpdate.maxUnavailable'),
  ];
  const replicas = knownReplicas(change);
  const bounds = replicas === undefined ? undefined : rollingBounds(surge, unavailable, replicas);
  if (replicas !== undefined && bounds)
    return [restarts, `Rolling update of ${counted(replicas, 'pod')}: ${describeBounds(bounds)}.`];
  if (!isKnown(surge) || !isKnown(unavailable)) return [restarts];
  return [restarts, `Rolling update: ${upTo(surge)} extra and ${upTo(unavailable)} unavailable.`];
});

export const daemonSet = controller(['apps/DaemonSet'], ({ object }, cause) => {
  if (!cause) return [NO_RESTART];
  const strategy = object.at('spec.updateStrategy');
  if (strategy.get('type').value === 'OnDelete') return [onDelete(cause)];
  const restarts = `Pods restart because ${cause}.`;
  const [surge, unavailable] = [strategy.at('rollingUpdate.maxSurge'), strategy.at('rollingUpdate.maxUnavailable')];
  if (!isKnown(surge) || !isKnown(unavailable)) return [restarts];
  const nodes = (amount: Field) =>
    amount.number === undefined ? `${amount.string} of the nodes, rounded up,` : counted(amount.number, 'node');
  return isZeroAmount(surge)
    ? [restarts, `On ${nodes(unavailable)} at a time, the old pod stops before the new one starts.`]
    : [restarts, `On ${nodes(surge)} at a time, the new pod starts before the old one stops.`];
});

function isKnown(amount: Field): boolean {
  return amount.present && !amount.unknown;
}

function upTo(amount: Field): string {
  return isZeroAmount(amount) ? 'none' : `up to ${amount.number ?? amount.string}`;
}
