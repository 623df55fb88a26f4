import type { Field } from '../../manifest/field.js';
import type { Surroundings } from '../discovery/target.js';

/** A commit, a tag that looks like a version, or a range of versions. Anything else is taken for a branch. */
const PINNED = /^([0-9a-f]{7,40}$|refs\/tags\/|[<>=~^* ]*v?\d+\.[\dx*]|([\w-]+-)?v?\d+\.\d+\.\d+)/;

/** The place in this repository of a path in a source or a git generator. Nothing if it means another's. */
export function placeOf(source: Field, path: string, { repository }: Surroundings): string | undefined {
  const url = source.get('repoURL').string;
  const revision = source.get('targetRevision').string || source.get('revision').string;
  return url.startsWith('oci://') ? undefined : repository.place({ url, pinned: PINNED.test(revision) }, path);
}
