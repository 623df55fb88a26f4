// The three ways into the built product, as whole processes.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Run } from './measure.js';
import { git } from './repositories.js';

export type Work = 'gate' | 'audit';

export const emptyNode: Run = { command: process.execPath, args: ['-e', '0'] };

export function command(cwd: string, work: Work, status = 0): Run {
  const flags = work === 'gate' ? ['--base', 'HEAD~1'] : ['--all'];
  return { command: process.execPath, args: [resolve('dist/cli/index.js'), 'check', ...flags], cwd, status };
}

export function library(cwd: string, work: Work, status = 0): Run {
  const options = JSON.stringify(work === 'gate' ? { base: 'HEAD~1' } : { all: true });
  const program = `import { check } from '${pathToFileURL('dist/library/index.js').href}';
    process.exitCode = (await check(${options})).summary.passed ? 0 : 1;`;
  return { command: process.execPath, args: ['--input-type=module', '-e', program], cwd, status };
}

/** On a push, where the Action asks GitHub nothing. */
export function action(cwd: string, work: Work, status = 0): Run {
  const [before, after] = [git(cwd, 'rev-parse', 'HEAD~1'), git(cwd, 'rev-parse', 'HEAD')];
  const files = {
    GITHUB_EVENT_PATH: `${cwd}.event`,
    GITHUB_OUTPUT: `${cwd}.output`,
    GITHUB_STEP_SUMMARY: `${cwd}.summary`,
  };
  for (const file of Object.values(files)) writeFileSync(file, '');
  writeFileSync(
    files.GITHUB_EVENT_PATH,
    JSON.stringify({ before, after, ref: 'refs/heads/main', repository: { default_branch: 'main' } }),
  );
  const env = {
    ...files,
    GITHUB_EVENT_NAME: 'push',
    GITHUB_SHA: after,
    GITHUB_REPOSITORY: 'example/bench',
    GITHUB_WORKSPACE: cwd,
    RUNNER_TEMP: resolve(cwd, '..'),
    INPUT_ALL: String(work === 'audit'),
  };
  return { command: process.execPath, args: [resolve('dist/action/index.js')], cwd, env, status };
}
