import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../collections.js';
import { repositoryRoot } from '../git/compare.js';
import type { CheckResult, Finding } from '../verdict/result.js';

// One fix can uncover another, and a line takes one fix a round.
const MOST_ROUNDS = 10;

/** Applies every suggestion that keeps the author's intent, and gives the result that remains. */
export async function fixAll(first: CheckResult, checkAgain: () => Promise<CheckResult>) {
  const root = repositoryRoot();
  let result = first;
  let count = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const byFile = groupBy(
      result.findings.filter(({ suggestion }) => suggestion?.keepsIntent),
      ({ file }) => file,
    );
    const made = [...byFile].reduce((sum, [file, findings]) => sum + fixFile(join(root, file), findings), 0);
    if (made === 0) break;
    count += made;
    result = await checkAgain();
  }
  return { result, count };
}

/** It edits bytes, so that all else stays as it was: line endings, a byte order mark, text that is not UTF-8. */
function fixFile(path: string, findings: readonly Finding[]): number {
  const asBytes = (text: string) => Buffer.from(text).toString('latin1');
  const lines = readFileSync(path, 'latin1').split('\n');
  let made = 0;
  for (const { line, excerpt = '', suggestion } of findings) {
    const [, mark = '', text, ending = ''] = /^(\xef\xbb\xbf)?([^]*?)(\r?)$/.exec(lines[line - 1] ?? '') ?? [];
    if (!suggestion || text !== asBytes(excerpt)) continue;
    lines[line - 1] = mark + asBytes(suggestion.text) + ending;
    made++;
  }
  if (made > 0) writeFileSync(path, lines.join('\n'), 'latin1');
  return made;
}
