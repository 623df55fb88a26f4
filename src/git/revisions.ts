import { CannotRunError } from '../errors.js';
import type { Git } from './git.js';

const DEFAULT_BRANCHES = [
  'remotes/origin/HEAD',
  'remotes/origin/main',
  'remotes/origin/master',
  'heads/main',
  'heads/master',
];

export function resolveCommit(git: Git, ref: string, flag: '--base' | '--head'): string {
  const { status, stdout } = git.attemptSync('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  if (status === 0) return stdout.trim();
  const remedy = ref === 'HEAD' ? 'commit first, or pass --all' : `fetch it, or name another with ${flag}`;
  throw new CannotRunError(`The ${flag.slice(2)} "${ref}" is not a commit in this clone; ${remedy}.`);
}

/** The commit that stands in for the cluster. */
export function resolveBase(git: Git, options: { base?: string; head?: string; exactBase?: boolean }): string {
  const { head = 'HEAD' } = options;
  const base = options.base ?? defaultBranch(git);
  if (options.exactBase) return resolveCommit(git, base, '--base');
  const { status, stdout } = git.attemptSync('merge-base', '--end-of-options', base, head);
  if (status === 0) return stdout.trim();
  resolveCommit(git, base, '--base');
  resolveCommit(git, head, '--head');
  throw new CannotRunError(
    `"${base}" and "${head}" have no commit in common in this clone; fetch more history (git fetch --unshallow), or name another base with --base.`,
  );
}

function defaultBranch(git: Git): string {
  const candidates = DEFAULT_BRANCHES.map((name) => `refs/${name}`);
  const existing = git
    .runSync(['for-each-ref', '--format=%(refname)', ...candidates])
    .toString()
    .split('\n');
  const found = candidates.find((ref) => existing.includes(ref));
  if (found) return found;
  throw new CannotRunError(
    'No default branch was found to compare with; name one with --base, or pass --all to audit every manifest.',
  );
}
