import { groupBy, lazy, memoize } from '../collections.js';
import type { Manifest } from '../manifest/manifest.js';
import type { LoadedScope, Scope, Side } from './scope.js';

/** The objects of a scope that the change leaves alone. They are read only when a rule asks. */
export interface Untouched {
  mentions(text: string): boolean;
  /** The objects of the files that mention the kind and the text. */
  candidates(groupKind: string, text?: string): readonly Manifest[];
}

const NONE: Untouched = { mentions: () => false, candidates: () => [] };

export function sideOf(touched: readonly Manifest[], untouched = NONE): Side {
  const byKind = lazy(() => groupBy(touched, ({ id }) => id.groupKind));
  const byName = lazy(() => groupBy(touched, ({ id }) => id.name));
  const touchedOfKind = (groupKind: string, name?: string) =>
    name === undefined
      ? (byKind().get(groupKind) ?? [])
      : (byName().get(name) ?? []).filter(({ id }) => id.groupKind === groupKind);
  const untouchedOfKind = (groupKind: string, text?: string) =>
    untouched.candidates(groupKind, text).filter(({ id }) => id.groupKind === groupKind);
  const ofKind = memoize((groupKind: string) =>
    memoize((name: string | undefined) => [
      ...touchedOfKind(groupKind, name),
      ...untouchedOfKind(groupKind, name).filter(({ id }) => name === undefined || id.name === name),
    ]),
  );
  const mentioning = (groupKind: string, text: string) => [
    ...touchedOfKind(groupKind),
    ...untouchedOfKind(groupKind, text),
  ];
  const mayHoldGroup = (ending: string) =>
    touched.some(({ id }) => id.group.endsWith(ending)) || untouched.mentions(ending);
  return { touched, touchedOfKind, mentioning, mayHoldGroup, ofKind: (groupKind, name) => ofKind(groupKind)(name) };
}

export function emptyScope(scope: Scope): LoadedScope {
  return { scope, base: sideOf([]), head: sideOf([]), faults: [], skipped: [], deliveryOf: () => ({}) };
}
