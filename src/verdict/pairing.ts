import { availableParallelism } from 'node:os';
import { groupBy } from '../collections.js';
import type { Manifest } from '../manifest/manifest.js';
import { joinMoves, pairWithin, type Pair } from '../sources/pair.js';
import type { LoadedScope, Scope } from '../sources/scope.js';
import type { Judge } from './judge.js';

export interface PairedScope {
  scope: LoadedScope;
  pairs: Pair[];
}

/**
 * Loads scopes and pairs their objects. A scope is let go as soon as it is examined, unless an object left it or
 * arrived in it: those wait for the rest, and for `others`, which are loaded only to see whether it moved.
 */
export async function* pairScopes(
  scopes: Iterable<Scope>,
  others: readonly Scope[],
  judge: Judge,
  audit: boolean,
): AsyncGenerator<PairedScope> {
  const clusterWide = new Map<string, boolean>();
  const isClusterWide = ({ id }: Manifest) => clusterWide.get(id.groupKind) === true;
  const pairsOf = async (scope: LoadedScope) => {
    for (const side of audit ? [] : (['head', 'base'] as const)) {
      for (const manifest of scope[side].touched) {
        const { groupKind } = manifest.id;
        if (!clusterWide.has(groupKind)) clusterWide.set(groupKind, await judge.isClusterWide(manifest, scope, side));
      }
    }
    return pairWithin(scope, isClusterWide);
  };

  const waiting: PairedScope[] = [];
  for await (const scope of loadAhead(scopes)) {
    const pairs = await pairsOf(scope);
    if (audit || pairs.every(({ before, after }) => before && after)) yield { scope, pairs };
    else waiting.push({ scope, pairs });
  }
  if (waiting.length === 0) return;
  const elsewhere: Pair[][] = [];
  for await (const scope of loadAhead(others)) elsewhere.push(await pairsOf(scope));
  const joined = joinMoves([...waiting.map(({ pairs }) => pairs), ...elsewhere].flat(), isClusterWide);
  const byScope = groupBy(joined, ({ scope }) => scope);
  for (const { scope } of waiting) yield { scope, pairs: byScope.get(scope) ?? [] };
}

/** Keeps a renderer busy on each core while earlier scopes are judged. */
async function* loadAhead(scopes: Iterable<Scope>): AsyncGenerator<LoadedScope> {
  const width = availableParallelism();
  const loading: Promise<LoadedScope>[] = [];
  try {
    for (const scope of scopes) {
      const loaded = scope.load();
      // A failure is thrown when its turn comes; until then it must not count as unhandled.
      loaded.catch(() => undefined);
      if (loading.push(loaded) > width) yield loading.shift()!;
    }
    while (loading.length > 0) yield loading.shift()!;
  } finally {
    await Promise.allSettled(loading);
  }
}
