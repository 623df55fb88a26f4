// The workloads that are applied with an object, and what their pods use. All of it reads manifests as written.
import type { Field } from '../../../manifest/field.js';
import { describeObject } from '../../../manifest/manifest.js';
import { containersOf, POD_TEMPLATE_PATHS } from '../../../manifest/pod-template.js';
import type { Neighbours } from '../../rule.js';

const OF_OTHER_SYSTEMS = [
  'argoproj.io/Rollout',
  'apps.openshift.io/DeploymentConfig',
  'serving.knative.dev/Service',
  'serving.knative.dev/Configuration',
];

/** Every kind that runs pods. */
export const WORKLOAD_KINDS = [...POD_TEMPLATE_PATHS.keys(), ...OF_OTHER_SYSTEMS].filter(
  (kind) => kind !== 'PodTemplate',
);

export interface Workload {
  groupKind: string;
  object: Field;
  template: Field;
}

/** One place in a pod's spec that names a ConfigMap, a Secret or a claim. */
export interface Use {
  as: 'variables' | 'files' | 'pull secret';
  optional: boolean;
}

export function templateOf(object: Field, groupKind: string): Field {
  return object.at(POD_TEMPLATE_PATHS.get(groupKind) ?? ['spec', 'template']);
}

export function workloadOf(object: Field, groupKind: string): Workload {
  return { groupKind, object, template: templateOf(object, groupKind) };
}

/** With `name`, it may leave out those that do not mention it. */
export function workloadsIn(scope: Neighbours, name = ''): Workload[] {
  return WORKLOAD_KINDS.flatMap((groupKind) =>
    scope.mentioning(groupKind, name).map((object) => workloadOf(object, groupKind)),
  );
}

/** `Deployment cart`. */
export function nameOf(object: Field): string {
  return describeObject({ kind: object.get('kind').string, namespace: '', name: object.at('metadata.name').string });
}

/** `kind` is `ConfigMap`, `Secret` or `PersistentVolumeClaim`. */
export function usesOf({ template }: Workload, kind: string, name: string): Use[] {
  const spec = template.get('spec');
  const volumes = spec.get('volumes').items;
  const uses = (as: Use['as'], parents: readonly Field[], path: string, nameKey = 'name') =>
    parents
      .map((parent) => parent.at(path))
      .filter((reference) => reference.get(nameKey).value === name)
      .map((reference) => ({ as, optional: reference.get('optional').isTrue }));
  if (kind === 'PersistentVolumeClaim') return uses('files', volumes, 'persistentVolumeClaim', 'claimName');
  const isSecret = kind === 'Secret';
  const key = isSecret ? 'secret' : 'configMap';
  const inContainers = (list: string) => containersOf(spec).flatMap((container) => container.get(list).items);
  const projections = volumes.flatMap((volume) => volume.at('projected.sources').items);
  const pullSecrets = isSecret ? spec.get('imagePullSecrets').items : [];
  return [
    ...uses('variables', inContainers('env'), `valueFrom.${key}KeyRef`),
    ...uses('variables', inContainers('envFrom'), `${key}Ref`),
    ...uses('files', volumes, key, isSecret ? 'secretName' : 'name'),
    ...uses('files', projections, key),
    ...pullSecrets
      .filter((secret) => secret.get('name').value === name)
      .map((): Use => ({ as: 'pull secret', optional: false })),
  ];
}
