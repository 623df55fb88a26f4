// Runs the gate on an example: node examples/run.js [NAME] [options of preapply check]
// It commits NAME/base to a scratch repository, puts NAME/head in its place, and exits as the command does.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const flags = process.argv.slice(2);
const name = flags[0] && !flags[0].startsWith('-') ? flags.shift() : 'shop';
if (!existsSync(here(`${name}/base`))) {
  console.error(`There is no example "${name}"; name a directory of examples/.`);
  process.exit(2);
}

const cwd = mkdtempSync(join(tmpdir(), 'preapply-example-'));
const settings = ['-c', 'user.name=example', '-c', 'user.email=example@example.com', '-c', 'commit.gpgsign=false'];
const git = (...args) => execFileSync('git', [...settings, ...args], { cwd });
try {
  cpSync(here(`${name}/base`), cwd, { recursive: true });
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('commit', '-q', '-m', 'base');
  git('rm', '-rq', '.');
  cpSync(here(`${name}/head`), cwd, { recursive: true });
  const { status } = spawnSync(process.execPath, [here('../dist/cli/index.js'), 'check', ...flags], { cwd, stdio: 'inherit' });
  process.exitCode = status ?? 2;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
