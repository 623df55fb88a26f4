import { groupBy } from '../collections.js';
import { records, type Git } from '../git/git.js';
import type { Finding } from '../verdict/result.js';
import { oldLineOf, parseHunks } from './patch.js';

export interface HeadLine {
  file: string;
  line: number;
}

const DIFF = ['--literal-pathspecs', 'diff', '--find-renames', '--no-ext-diff', '--no-textconv', '--no-color'];

/** The files that differ, by their name in the merge, with their name in the head. That is undefined if it has none. */
async function differingFiles(git: Git, commits: readonly string[]): Promise<Map<string, string | undefined>> {
  const fields = records(await git.run(...DIFF, '--name-status', '-z', ...commits, '--')).values();
  const files = new Map<string, string | undefined>();
  for (const status of fields) {
    const name = String(fields.next().value);
    if (status.startsWith('R')) files.set(String(fields.next().value), name);
    else files.set(name, status === 'A' ? undefined : name);
  }
  return files;
}

/**
 * The check reads the test merge, but GitHub shows the pull request's head, whose lines differ wherever the base has
 * moved on. A finding on a line that only the base brings is left out. `merge` is undefined for the working tree.
 */
export async function findHeadLines(
  git: Git,
  findings: readonly Finding[],
  head: string,
  merge: string | undefined,
): Promise<Map<Finding, HeadLine>> {
  const lines = new Map<Finding, HeadLine>();
  const inMerge = findings.filter(({ side }) => side !== 'base');
  if (inMerge.length === 0) return lines;

  const commits = merge === undefined ? [head] : [head, merge];
  const differing = await differingFiles(git, commits);
  for (const [name, ofFile] of groupBy(inMerge, ({ file }) => file)) {
    const file = differing.has(name) ? differing.get(name) : name;
    if (file === undefined) continue;
    const flags = ['--text', '--unified=0', '--inter-hunk-context=0'];
    const hunks = differing.has(name) ? parseHunks(await git.run(...DIFF, ...flags, ...commits, '--', file, name)) : [];
    for (const finding of ofFile) {
      const line = oldLineOf(hunks, finding.line);
      if (line !== undefined) lines.set(finding, { file, line });
    }
  }
  return lines;
}
