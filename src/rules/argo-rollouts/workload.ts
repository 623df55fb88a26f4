// The pods of a Rollout are described by its own template, or by the workload that it refers to.
import { Field } from '../../manifest/field.js';
import { clone, isObject } from '../../manifest/json.js';
import { POD_TEMPLATE_PATHS } from '../../manifest/pod-template.js';
import { shapeOf } from '../../schema/compiled.js';
import { podDefaults } from '../../schema/kubernetes/defaults/pod.js';
import { normalise } from '../../schema/normalise.js';
import type { Change, Neighbours, Rule } from '../rule.js';

const DEFAULTS = [podDefaults];

export const WORKLOADS = [
  { apiVersion: 'apps/v1', kind: 'Deployment', groupKind: 'apps/Deployment' },
  { apiVersion: 'apps/v1', kind: 'ReplicaSet', groupKind: 'apps/ReplicaSet' },
  { apiVersion: 'v1', kind: 'PodTemplate', groupKind: 'PodTemplate' },
];

/** For a rule's `reads`: this part of the pod template of each kind of workload. */
export function workloadTemplates(...part: string[]): NonNullable<Rule['reads']> {
  return WORKLOADS.map(({ groupKind }) => ({
    kind: groupKind,
    fields: [[...templatePath(groupKind), ...part].join('.')],
  }));
}

function templatePath(groupKind: string): readonly string[] {
  return POD_TEMPLATE_PATHS.get(groupKind) ?? [];
}

export function workloadTypeOf(reference: Field): (typeof WORKLOADS)[number] | undefined {
  return WORKLOADS.find(({ kind }) => kind === reference.get('kind').string);
}

/** As written. Undefined where it is in a workload that the scope does not hold. */
export function templateOf(rollout: Field, scope: Neighbours): Field | undefined {
  const reference = rollout.at('spec.workloadRef');
  if (!reference.present) return rollout.at('spec.template');
  const type = workloadTypeOf(reference);
  return type && scope.find(type.groupKind, reference.get('name').string)?.at(templatePath(type.groupKind));
}

/** A copy of a template, in the same place, with the defaults that a ReplicaSet would give it. */
export function withPodDefaults(template: Field, { releases }: Pick<Change, 'releases'>): Field {
  const root = clone(template.value ?? {});
  if (isObject(root)) {
    const context = { root, live: undefined, release: releases.kubernetes };
    normalise(root, shapeOf('core.v1.PodTemplateSpec'), DEFAULTS, context);
  }
  return new Field(root, template.parent, template.key);
}
