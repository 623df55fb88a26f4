import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './repository.js';

/** Runs the built command on examples/NAME. */
export function runExample(name, ...flags) {
  return spawnSync(process.execPath, ['examples/run.js', name, ...flags], { cwd: PROJECT, encoding: 'utf8' });
}

/** Tests that docs/NAME.md quotes the whole text report of examples/NAME. */
export function testQuotedReport(name) {
  test(`docs/${name}.md shows what the example prints`, () => {
    const page = readFileSync(join(PROJECT, 'docs', `${name}.md`), 'utf8');
    expect(page).toContain(`\`\`\`\n${runExample(name).stdout}\`\`\``);
  });
}
