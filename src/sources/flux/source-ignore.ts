import { memoize } from '../../collections.js';
import { globMatcher } from '../../formats/glob.js';
import { directoryOf, isUnder } from '../../git/listed-tree.js';
import type { Snapshot } from '../render/snapshot.js';

const LEFT_OUT_BY_DEFAULT =
  /(^|\/)(\.github\/|\.circleci\/|(\.travis|\.gitlab-ci|appveyor|\.drone|\.goreleaser|codeship-services|codeship-steps)\.yml$|(cloudbuild|\.sops|\.flux)\.yaml$)|\.(jpe?g|gif|png|wmv|flv|tar\.gz|zip)$/;

interface Pattern {
  directory: string;
  keeps: boolean;
  onlyDirectories: boolean;
  matches: (path: string) => boolean;
}

/** Tells which files Flux leaves out of its copy of the repository. `own` is the `spec.ignore` of the GitRepository. */
export function sourceIgnore(snapshot: Snapshot, own: string): (path: string) => boolean {
  const files = snapshot.tree.files().filter((path) => path === '.sourceignore' || path.endsWith('/.sourceignore'));
  const patterns = [
    ...files.sort((a, b) => a.length - b.length).flatMap((file) => parse(snapshot.text(file), directoryOf(file))),
    ...parse(own, ''),
  ];
  if (patterns.length === 0) return (path) => LEFT_OUT_BY_DEFAULT.test(path);
  return memoize((path: string) => patterns.findLast((pattern) => covers(pattern, path))?.keeps === false);
}

/** Unlike git, Flux lets a later pattern bring back a file whose directory is left out. */
function covers({ directory, onlyDirectories, matches }: Pattern, path: string): boolean {
  if (!isUnder(path, directory)) return false;
  const inner = directory === '' ? path : path.slice(directory.length + 1);
  for (let part = onlyDirectories ? directoryOf(inner) : inner; part !== ''; part = directoryOf(part)) {
    if (matches(part)) return true;
  }
  return false;
}

function parse(text: string, directory: string): Pattern[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      const glob = line.replace(/^!|\/$/g, '');
      const matches = globMatcher(glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`);
      return { directory, keeps: line.startsWith('!'), onlyDirectories: line.endsWith('/'), matches };
    });
}
