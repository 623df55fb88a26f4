import { realpathSync, statSync } from 'node:fs';
import { CannotRunError } from '../errors.js';
import type { CheckOptions } from '../options.js';
import type { Blob } from './blobs.js';
import { diskTree } from './disk.js';
import { Git, gitFailed, GitMissingError, records } from './git.js';
import { grepIn } from './grep.js';
import { memoryTree } from './listed-tree.js';
import { resolveBase, resolveCommit } from './revisions.js';
import type { Comparison, FileStatus, Tree } from './tree.js';
import { baseTree, commitTree, listCheckout, listCommit, workingTree } from './trees.js';

/**
 * Finds the two sides of the change and the files in which they differ. `expectedSearch` is one that the head will be
 * asked for; it takes longest, so it is started first.
 */
export async function compare(options: CheckOptions, expectedSearch?: readonly string[]): Promise<Comparison> {
  const cwd = directory(options.cwd ?? '.');
  if (options.all && options.base !== undefined && !options.configFromBase) {
    throw new CannotRunError('--all audits every manifest as new and has no base; drop --all or --base.');
  }
  const root = findRoot(new Git(cwd, options.gitEnv), options);
  if (root === undefined) return audit(cwd, diskTree(cwd));
  const git = new Git(root, options.gitEnv);
  const head = options.head === undefined ? undefined : resolveCommit(git, options.head, '--head');
  const base = options.all ? undefined : resolveBase(git, options);
  const grep = grepIn(git, head);
  // A failure is thrown to whoever asks for the answer.
  if (expectedSearch) grep(expectedSearch).catch(() => undefined);

  const [{ changed, old }, listing] = await Promise.all([
    base === undefined ? noChange() : diff(git, base, head),
    head ? listCommit(git, head) : listCheckout(git),
  ]);
  const isCommit = listing instanceof Map;
  const tree = isCommit ? commitTree(git, grep, listing, changed) : workingTree(git, grep, listing, changed);
  if (options.all) return audit(root, tree);
  for (const path of isCommit ? [] : listing.untracked) changed.set(path, old.has(path) ? 'modified' : 'added');
  return { root, audit: false, changed, head: tree, base: baseTree(git, tree, changed, old) };
}

function directory(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new CannotRunError(`${path} is not a directory; name one inside the repository.`);
}

/** Undefined outside a repository, which only an audit of the files on disk can do without. */
function findRoot(git: Git, { all, head }: CheckOptions): string | undefined {
  const needsGit = !all || head !== undefined;
  const args = ['rev-parse', '--show-toplevel'];
  try {
    const { status, stdout, stderr } = git.attemptSync(...args);
    if (status === 0) return stdout.replace(/\n$/, '');
    if (!stderr.includes('not a git repository')) throw gitFailed(args, stderr);
  } catch (error) {
    if (needsGit || !(error instanceof GitMissingError)) throw error;
  }
  if (!needsGit) return undefined;
  throw new CannotRunError(
    `${git.cwd} is not in a git repository; run in one, or pass --all to audit the files as they are.`,
  );
}

function audit(root: string, head: Tree): Comparison {
  return { root, audit: true, changed: new Map(), head, base: memoryTree(new Map()) };
}

function noChange() {
  return { changed: new Map<string, FileStatus>(), old: new Map<string, Blob>() };
}

async function diff(git: Git, base: string, head: string | undefined) {
  const flags = ['--raw', '-z', '--no-renames', '--no-abbrev', '--no-relative', '--ignore-submodules=dirty'];
  const fields = records(await git.run('diff', ...flags, base, ...(head ? [head] : []), '--'));
  const { changed, old } = noChange();
  for (let i = 0; i < fields.length; i += 2) {
    const [mode = '', , id = '', , letter] = (fields[i] ?? '').slice(1).split(' ');
    const path = fields[i + 1] ?? '';
    changed.set(path, letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified');
    if (letter !== 'A') old.set(path, { mode, id });
  }
  return { changed, old };
}

/** What the paths of findings start from. */
export function repositoryRoot(cwd = '.'): string {
  return findRoot(new Git(cwd), { all: true }) ?? directory(cwd);
}
