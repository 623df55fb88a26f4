import { groupBy } from '../collections.js';
import { Field } from '../manifest/field.js';
import { sameJson } from '../manifest/json.js';
import type { Manifest } from '../manifest/manifest.js';
import type { LoadedScope } from './scope.js';

/** One object on the two sides of the change. */
export interface Pair {
  /** Where it is at the head, or where it was if it is deleted. */
  scope: LoadedScope;
  before?: Manifest;
  after?: Manifest;
  /** Where `before` was, if that is another scope. */
  movedFrom?: LoadedScope;
  /** It left this scope and appeared in others, so it cannot be said to be deleted. */
  movedAway?: boolean;
}

/** Whether the server ignores the namespace of an object. */
export type IsClusterWide = (manifest: Manifest) => boolean;

export function identityOf(manifest: Manifest, isClusterWide: IsClusterWide): string {
  const { groupKind, namespace, name } = manifest.id;
  const label = name || `${new Field(manifest.object).at('metadata.generateName').string}*`;
  return `${groupKind} ${isClusterWide(manifest) ? '' : namespace} ${label}`;
}

/** Pairs the touched objects of one scope by group, kind, namespace and name. */
export function pairWithin(scope: LoadedScope, isClusterWide: IsClusterWide): Pair[] {
  if (scope.base.touched.length === 0) return scope.head.touched.map((after) => ({ scope, after }));
  const identity = (manifest: Manifest) => identityOf(manifest, isClusterWide);
  const olds = groupBy(scope.base.touched, identity);
  const pairs: Pair[] = [];
  for (const [key, news] of groupBy(scope.head.touched, identity)) {
    const candidates = olds.get(key) ?? [];
    olds.delete(key);
    for (const after of news) {
      // There are several only where a scope holds one object twice.
      const sameFile = candidates.filter((before) => before.file === after.file);
      const before =
        sameFile.find(({ object }) => sameJson(object, after.object)) ?? sameFile.at(-1) ?? candidates.at(-1);
      pairs.push({ scope, before, after });
    }
  }
  for (const before of [...olds.values()].flat()) {
    const { groupKind, name } = before.id;
    const remains =
      name !== '' && scope.head.ofKind(groupKind, name).some((other) => identity(other) === identity(before));
    if (!remains) pairs.push({ scope, before });
  }
  return pairs;
}

/** An object that leaves one scope and appears in exactly one other is the same object, moved. */
export function joinMoves(pairs: readonly Pair[], isClusterWide: IsClusterWide): Pair[] {
  const unpaired = pairs.filter(({ before, after }) => !before || !after);
  const joined = new Map<Pair, Pair>();
  for (const group of groupBy(unpaired, ({ before, after }) =>
    identityOf((before ?? after)!, isClusterWide),
  ).values()) {
    const left = group.filter(({ before }) => before);
    const arrived = group.filter(({ after }) => after);
    if (left.length === 0 || arrived.length === 0) continue;
    for (const departure of left) joined.set(departure, { ...departure, movedAway: true });
    for (const arrival of arrived) {
      const same = left.find(({ before }) => sameJson(before?.object, arrival.after?.object));
      const origin = left.length === 1 && arrived.length === 1 ? left[0] : same;
      if (origin) joined.set(arrival, { ...arrival, before: origin.before, movedFrom: origin.scope });
    }
  }
  return pairs.map((pair) => joined.get(pair) ?? pair);
}
