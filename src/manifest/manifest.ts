import { Field, type FieldPath } from './field.js';
import type { JsonObject } from './json.js';
import { withoutMarks } from './unknown.js';

export interface ObjectId {
  /** Empty for the core group. */
  group: string;
  version: string;
  kind: string;
  /** `apps/Deployment`, or just `Service` in the core group. */
  groupKind: string;
  /** Empty where the manifest gives none. */
  namespace: string;
  /** Empty where the manifest gives none, as with `generateName`. */
  name: string;
}

/** Columns on one line, from 1, with `end` just past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** A place in a file of the repository. Lines and columns count from 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
  /** Set only where the very field asked for is written on this line, so that it is safe to edit. */
  key?: Span;
  value?: Span;
  /** The line may feed a Secret, so it is never shown. */
  secret?: boolean;
}

/** One Kubernetes object as it is sent to the cluster, and the way back to its source. */
export interface Manifest {
  id: ObjectId;
  object: JsonObject;
  /** The file that chiefly defines it. */
  file: string;
  /** The line to edit for this field, or for its nearest written parent. Called only for findings, so it may be slow. */
  locate(path: FieldPath): Location;
  /** Keys that the source writes twice in one map. */
  duplicateKeys?: readonly FieldPath[];
  /** Why kubectl cannot parse its file, though other tools may. */
  kubectlRefusal?: { at: Location; reason: string };
}

export function identify(object: JsonObject): ObjectId {
  const root = new Field(object);
  const apiVersion = root.get('apiVersion').string;
  const slash = apiVersion.indexOf('/');
  const group = slash < 0 ? '' : apiVersion.slice(0, slash);
  const kind = root.get('kind').string;
  const metadata = root.get('metadata');
  return {
    group,
    version: apiVersion.slice(slash + 1),
    kind,
    groupKind: group ? `${group}/${kind}` : kind,
    namespace: metadata.get('namespace').string,
    name: metadata.get('name').string,
  };
}

/** Names an object for people, as in `Deployment shop/cart`. */
export function describeObject({ kind, namespace, name }: Pick<ObjectId, 'kind' | 'namespace' | 'name'>): string {
  return withoutMarks(`${kind} ${namespace ? `${namespace}/` : ''}${name || '(unnamed)'}`);
}
