import { afterAll, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { commentableLines, oldLineOf, parseHunks } from '../../src/github/patch.js';
import { GIT_ENV } from './stand-in/origin.js';

const directory = mkdtempSync(join(tmpdir(), 'preapply-patch-'));
afterAll(() => rmSync(directory, { recursive: true }));

/** Two texts of distinct lines, some of which look like parts of a patch. */
const edits = fc
  .array(
    fc.tuple(
      fc.constantFrom('both', 'both', 'both', 'old', 'new'),
      fc.constantFrom('', '-- ', '++ ', '@@ -1 +1 @@ ', '\\ '),
    ),
    { maxLength: 30, size: 'max' },
  )
  .map((rows) =>
    ['new', 'old'].map((other) =>
      rows.flatMap(([side, start], index) => (side === other ? [] : `${start}line ${index}`)),
    ),
  );

function diff(before, after, context) {
  for (const [name, lines] of Object.entries({ before, after })) {
    writeFileSync(join(directory, name), lines.map((line) => `${line}\n`).join(''));
  }
  const args = ['diff', '--no-index', `-U${context}`, 'before', 'after'];
  return spawnSync('git', args, { cwd: directory, env: GIT_ENV, encoding: 'utf8' }).stdout;
}

test("a line of the new text maps to the same line of the old one, by git's diff", () => {
  const property = fc.property(edits, ([before, after]) => {
    const hunks = parseHunks(diff(before, after, 0));
    expect(after.map((_, index) => oldLineOf(hunks, index + 1))).toEqual(
      after.map((line) => before.indexOf(line) + 1 || undefined),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('every added and removed line can take a comment, under its own number', () => {
  const property = fc.property(edits, ([before, after]) => {
    const { LEFT, RIGHT } = commentableLines(diff(before, after, 3));
    expect([...LEFT]).toEqual(before.flatMap((line, index) => (after.includes(line) ? [] : [[index + 1, line]])));
    expect([...RIGHT.values()]).toEqual(expect.arrayContaining(after.filter((line) => !before.includes(line))));
    for (const [number, text] of RIGHT) expect(after[number - 1]).toBe(text);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});
