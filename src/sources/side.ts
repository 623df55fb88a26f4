import { groupBy, lazy, memoize } from '../collections.js';
import type { Manifest } from '../manifest/manifest.js';
import type { LoadedScope, Scope, Side } from './scope.js';

/** A side whose `untouched` objects are read only when a rule asks. They may include other kinds and names. */
export function sideOf(
  touched: readonly Manifest[],
  untouched: (kind: string, name?: string) => readonly Manifest[] = () => [],
): Side {
  const byKind = lazy(() => groupBy(touched, ({ id }) => id.groupKind));
  const byName = lazy(() => groupBy(touched, ({ id }) => id.name));
  const touchedOfKind = (groupKind: string, name?: string) =>
    name === undefined
      ? (byKind().get(groupKind) ?? [])
      : (byName().get(name) ?? []).filter(({ id }) => id.groupKind === groupKind);
  const ofKind = memoize((groupKind: string) =>
    memoize((name: string | undefined) => [
      ...touchedOfKind(groupKind, name),
      ...untouched(groupKind.slice(groupKind.indexOf('/') + 1), name).filter(
        ({ id }) => id.groupKind === groupKind && (name === undefined || id.name === name),
      ),
    ]),
  );
  return { touched, touchedOfKind, ofKind: (groupKind, name) => ofKind(groupKind)(name) };
}

export function emptyScope(scope: Scope): LoadedScope {
  return { scope, base: sideOf([]), head: sideOf([]), faults: [], skipped: [], deliveryOf: () => ({}) };
}
