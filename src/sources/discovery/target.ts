import type { Field, FieldPath } from '../../manifest/field.js';
import type { Policy } from '../delivery/policy.js';
import type { Build, Built } from '../render/build.js';
import type { Files } from '../render/files.js';
import type { Repository } from './repository.js';

/** A scope as one side of the change has it. */
export interface Target {
  name: string;
  why: string;
  build: Build;
  policy: Policy;
  /** The Flux or Argo CD object that asks for it, the field that gives its path, and the source that the path is in. */
  owner?: Built & { pathField: FieldPath; source?: string };
  /** The target whose output holds the owner. */
  parent?: Target;
  /** Changed files that hold the source of its chart, and so its version. */
  chartSources?: readonly string[];
  /** The cluster that the owner names. */
  cluster?: string;
  /** Named in the configuration. */
  configured?: boolean;
  /** Later sources of the same Application, whose objects win over this one's. */
  overriddenBy?: readonly Build[];
}

/** What an owner is read with. */
export interface Surroundings {
  files: Files;
  repository: Repository;
  /** False where something unseen may patch the owner: a build that failed, or the Flux Operator. */
  complete: boolean;
  /** Looks among the objects that are applied with the owner, or with the owners above it. */
  find(kind: string, name: string, namespace: string): Field | undefined;
  /** All of a kind among the same objects, the nearest first. */
  all(kind: string, namespace: string): Field[];
}

export function isGuessed(target: Target): boolean {
  return !target.owner && !target.configured;
}

/** Whether its owner comes out of a chart that was given no values, so that its settings may be incomplete. */
export function restsOnDefaults(target: Target): boolean {
  return ancestorsOf(target).some(
    (one) => isGuessed(one) && one.build.tool === 'helm' && one.build.values.length === 0,
  );
}

/** Whether it is built from a directory of this repository. */
export function isLocal({ build }: Target): boolean {
  return build.tool === 'none' ? build.claims === true : build.tool !== 'helm' || !build.remote;
}

export function ancestorsOf({ parent }: Target): Target[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Equal for two targets that give the same objects from the same files. */
export function recipeOf({ build, overriddenBy }: Target): string {
  return JSON.stringify([build, overriddenBy]);
}

export function qualifiedName(owner: Field): string {
  const [namespace, name] = [owner.at('metadata.namespace').string, owner.at('metadata.name').string];
  return namespace ? `${namespace}/${name}` : name;
}

/** For an owner whose source cannot be rendered. */
export function noBuild(reason: string, settings: Field): Build {
  return { tool: 'none', directory: '', reason, settings: { settings: settings.value } };
}
