import { lazy, memoize } from '../collections.js';
import { textOf } from '../git/text.js';
import type { Comparison } from '../git/tree.js';
import type { Manifest } from '../manifest/manifest.js';
import { readManifests } from './read-manifests.js';
import type { LoadedScope, Scope, Skipped, SourceFault } from './scope.js';
import { sideOf, type Untouched } from './side.js';

export interface PlainFiles extends Pick<Scope, 'id' | 'directory' | 'why'> {
  /** The files that the change adds, modifies or deletes. In an audit, all of them. */
  touched: readonly string[];
  /** All of its files at the head. Asked for only when a rule looks at untouched objects. */
  members(): readonly string[];
  /** What the owner does to each object before sending it. Undefined drops the object. */
  prepare?: (manifest: Manifest, side: 'base' | 'head') => Manifest | undefined;
  /** Whether a file that cannot be read is filled in by some tool first. */
  isTemplate?: (file: string, text: string) => boolean;
  deliveryOf?: LoadedScope['deliveryOf'];
}

/** A scope of files that are applied as they are written. */
export function directoryScope(comparison: Comparison, files: PlainFiles): Scope {
  const { id, directory, why, touched } = files;
  const scope: Scope = {
    id,
    type: 'directory',
    directory,
    why,
    inputs: touched,
    load: () => Promise.resolve({ scope, deliveryOf: files.deliveryOf ?? (() => ({})), ...read(comparison, files) }),
  };
  return scope;
}

function read(comparison: Comparison, files: PlainFiles): Omit<LoadedScope, 'scope' | 'deliveryOf'> {
  const [oldContents, contents] = [comparison.base.read(files.touched), comparison.head.read(files.touched)];
  const before: Manifest[][] = [];
  const after: Manifest[][] = [];
  const faults: SourceFault[] = [];
  const skipped: Skipped[] = [];
  for (const file of files.touched) {
    const content = contents.get(file);
    const old = readManifests(file, oldContents.get(file));
    const { manifests, fault } = readManifests(file, content, old.manifests.length > 0);
    if (fault && content && files.isTemplate?.(file, textOf(content))) {
      skipped.push({ file, reason: 'It is a template that no chart in the repository renders.' });
      continue;
    }
    if (fault) faults.push(old.fault?.message === fault.message ? { ...fault, onBase: true } : fault);
    if (fault && manifests.length === 0 && old.fault)
      skipped.push({ file, reason: 'It could not be read on the base either.' });
    if (content?.type === 'link')
      skipped.push({ file, reason: 'It is a link. A target in the repository is checked where it lies.' });
    // What a broken file held is not deleted by the change.
    const lost = fault || content?.type === 'link';
    before.push(lost ? old.manifests.filter((one) => manifests.some((other) => sameName(one, other))) : old.manifests);
    after.push(manifests);
  }
  const untouched = untouchedObjects(comparison, files);
  const sideAt = (side: 'base' | 'head', touched: Manifest[]) => {
    const { prepare } = files;
    if (!prepare) return sideOf(touched, untouched);
    const prepared = memoize((manifest: Manifest) => prepare(manifest, side) ?? []);
    const candidates = (groupKind: string, text?: string) => untouched.candidates(groupKind, text).flatMap(prepared);
    return sideOf(touched.flatMap(prepared), { ...untouched, candidates });
  };
  return { base: sideAt('base', before.flat()), head: sideAt('head', after.flat()), faults, skipped };
}

function sameName({ id: a }: Manifest, { id: b }: Manifest): boolean {
  return a.groupKind === b.groupKind && a.name === b.name;
}

/** Parses only the files whose text could hold what is asked for. */
function untouchedObjects({ head, audit }: Comparison, files: PlainFiles): Untouched {
  const siblings = lazy(() => {
    if (audit) return [];
    const touched = new Set(files.touched);
    const contents = head.read(files.members().filter((file) => !touched.has(file)));
    return [...contents].map(([file, content]) => ({
      text: textOf(content),
      manifests: lazy(() => readManifests(file, content).manifests),
    }));
  });
  const mentioning = memoize((groupKind: string) => {
    const [kind = '', group = ''] = groupKind.split('/').reverse();
    return siblings().filter(({ text }) => text.includes(kind) && text.includes(group));
  });
  return {
    mentions: (word) => siblings().some(({ text }) => text.includes(word)),
    candidates: (groupKind, word = '') =>
      mentioning(groupKind)
        .filter(({ text }) => text.includes(word))
        .flatMap(({ manifests }) => manifests()),
  };
}
