import { groupBy } from '../collections.js';
import type { Manifest } from '../manifest/manifest.js';
import type { LoadedScope, Scope, Side } from './scope.js';

/** A side whose `untouched` objects are read only when a rule asks. They may include other kinds and names. */
export function sideOf(
  touched: readonly Manifest[],
  untouched: (kind: string, name?: string) => readonly Manifest[] = () => [],
): Side {
  const answers = new Map<string, readonly Manifest[]>();
  let index: Map<string, Manifest[]> | undefined;
  return {
    touched,
    ofKind(groupKind, name) {
      const key = name === undefined ? groupKind : `${groupKind} ${name}`;
      let found = answers.get(key);
      if (!found) {
        const others = untouched(groupKind.slice(groupKind.indexOf('/') + 1), name).filter(
          ({ id }) => id.groupKind === groupKind && (name === undefined || id.name === name),
        );
        found = [...((index ??= byKindAndName(touched)).get(key) ?? []), ...others];
        answers.set(key, found);
      }
      return found;
    },
  };
}

function byKindAndName(manifests: readonly Manifest[]): Map<string, Manifest[]> {
  return new Map([
    ...groupBy(manifests, ({ id }) => id.groupKind),
    ...groupBy(manifests, ({ id }) => `${id.groupKind} ${id.name}`),
  ]);
}

export function emptyScope(scope: Scope): LoadedScope {
  return { scope, base: sideOf([]), head: sideOf([]), faults: [], skipped: [], deliveryOf: () => ({}) };
}
