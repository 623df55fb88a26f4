import { counted } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { scaledAmount } from '../../rules/kubernetes/common/int-or-percent.js';
import type { Change } from '../../rules/rule.js';

const AUTOSCALERS = ['autoscaling/HorizontalPodAutoscaler', 'keda.sh/ScaledObject'];

export interface RollingBounds {
  extra: number;
  unavailable: number;
}

/**
 * As the Deployment controller has it: the surge is rounded up and the unavailable pods down, and where both come to
 * 0, one pod may be unavailable. Undefined where a value is absent or unknown.
 */
export function rollingBounds(maxSurge: Field, maxUnavailable: Field, replicas: number): RollingBounds | undefined {
  const extra = scaledAmount(maxSurge, replicas, 'up');
  const unavailable = scaledAmount(maxUnavailable, replicas, 'down');
  if (extra === undefined || unavailable === undefined) return undefined;
  return { extra, unavailable: Math.min(replicas, extra === 0 && unavailable === 0 ? 1 : unavailable) };
}

/** `up to 1 extra pod and none unavailable`. */
export function describeBounds({ extra, unavailable }: RollingBounds): string {
  const more = extra === 0 ? 'no extra pod' : `up to ${counted(extra, 'extra pod')}`;
  return `${more} and ${unavailable === 0 ? 'none' : `up to ${unavailable}`} unavailable`;
}

/** The number of pods, where git decides it: not where the manifest leaves it out, or an autoscaler owns it. */
export function knownReplicas({ id, written, scope }: Change): number | undefined {
  const scales = (autoscaler: Field) => {
    const target = autoscaler.at('spec.scaleTargetRef');
    return (target.get('kind').value ?? 'Deployment') === id.kind && target.get('name').value === id.name;
  };
  const { number } = written.at('spec.replicas');
  return number === undefined || AUTOSCALERS.some((kind) => scope.ofKind(kind).some(scales)) ? undefined : number;
}

/** A sentence on a change of `spec.replicas`, or none. */
export function describeScaling({ old, object, written }: Change): string[] {
  const [before, after] = [old?.at('spec.replicas').number, object.at('spec.replicas').number];
  if (before === undefined || after === undefined || before === after) return [];
  const scales = `Scales ${after > before ? 'up' : 'down'} from ${before} to ${counted(after, 'pod')}`;
  return [
    written.at('spec.replicas').present ? `${scales}.` : `${scales}, the default, unless an autoscaler has taken over.`,
  ];
}
