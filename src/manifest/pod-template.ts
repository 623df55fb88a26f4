import type { Field } from './field.js';

/** Where each built-in kind keeps the `metadata` and `spec` of its pods. */
export const POD_TEMPLATE_PATHS: ReadonlyMap<string, readonly string[]> = new Map([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['ReplicationController', ['spec', 'template']],
  ['apps/ReplicaSet', ['spec', 'template']],
  ['apps/Deployment', ['spec', 'template']],
  ['apps/DaemonSet', ['spec', 'template']],
  ['apps/StatefulSet', ['spec', 'template']],
  ['batch/Job', ['spec', 'template']],
  ['batch/CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);

export function containersOf(spec: Field): Field[] {
  return [...spec.get('initContainers').items, ...spec.get('containers').items];
}

/** The terms of `podAffinity` and `podAntiAffinity`, required and preferred. */
export function podAffinityTerms(spec: Field): Field[] {
  const affinity = spec.get('affinity');
  if (!affinity.present) return [];
  return [affinity.get('podAffinity'), affinity.get('podAntiAffinity')].flatMap((terms) => [
    ...terms.get('requiredDuringSchedulingIgnoredDuringExecution').items,
    ...terms.get('preferredDuringSchedulingIgnoredDuringExecution').items.map((term) => term.get('podAffinityTerm')),
  ]);
}
