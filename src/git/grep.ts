import { availableParallelism } from 'node:os';
import { memoize } from '../collections.js';
import { gitFailed, records, type Git } from './git.js';
import type { Among } from './tree.js';

export const MANIFEST_FILES = [':(icase)*.yaml', ':(icase)*.yml', ':(icase)*.json'];

/** Gives the tracked files that hold any of some texts. */
export type Grep = (texts: readonly string[], among?: Among) => Promise<string[]>;

/** Searches a commit, or else the working tree. Each question is put to git once. */
export function grepIn(git: Git, commit: string | undefined): Grep {
  // One core is left for the rest of the run; git's threads cost more than they gain where they compete.
  const threads = `--threads=${Math.max(1, availableParallelism() - 1)}`;
  const flags = ['-lzFa', threads, '--no-color', '--no-recurse-submodules'];
  const search = async (lines: string, among: Among) => {
    const files = among ? [] : MANIFEST_FILES;
    const args = ['grep', ...flags, '-e', lines, ...(commit ? [commit] : []), '--', ...files];
    const { status, stdout, stderr } = await git.attempt(...args);
    if (status > 1) throw gitFailed(args, stderr);
    return records(stdout).map((match) => (commit ? match.slice(commit.length + 1) : match));
  };
  const answers = memoize((among: Among) => memoize((lines: string) => search(lines, among)));
  return (texts, among) => answers(among)(texts.join('\n'));
}
