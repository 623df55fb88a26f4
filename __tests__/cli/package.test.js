// The package as users install it, with nothing from a registry.
import { expect, test } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GIT_ENV } from '../github/stand-in/origin.js';
import { SELECTOR_CHANGE } from '../github/manifests.js';
import { Directory, PROJECT, Repository } from '../support/repository.js';

const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--offline', '--silent', '--cache', new Directory().path], { cwd, encoding: 'utf8' });

function packed() {
  const { path } = new Directory();
  return join(path, npm(PROJECT, 'pack', '--pack-destination', path).trim());
}

function gitUrl() {
  const repository = new Repository({});
  for (const name of ['package.json', 'package-lock.json', '.gitignore', 'dist', 'schemas'])
    cpSync(join(PROJECT, name), join(repository.path, name), { recursive: true });
  return `git+${pathToFileURL(repository.commit().path).href}`;
}

test.each([packed, gitUrl])('installed from %p, the command and the library find a changed selector', (source) => {
  const cwd = new Repository(SELECTOR_CHANGE.base).write(SELECTOR_CHANGE.change).path;
  const user = new Directory({
    'package.json': '{"type": "module"}',
    'use.ts': `import { check, type Finding } from 'preapply';
      const findings: Finding[] = (await check({ cwd: ${JSON.stringify(cwd)} })).findings;
      console.log(findings.map(({ rule }) => rule).join());`,
  });
  npm(user.path, 'install', source());

  const command = spawnSync(join(user.path, 'node_modules/.bin/preapply'), ['check'], {
    cwd,
    env: GIT_ENV,
    encoding: 'utf8',
  });
  expect(command).toMatchObject({ status: 1, stdout: expect.stringContaining('apps/cart.yaml:10:12') });

  const node = (...args) => execFileSync(process.execPath, args, { cwd: user.path, env: GIT_ENV, encoding: 'utf8' });
  node(
    join(PROJECT, 'node_modules/typescript/bin/tsc'),
    'use.ts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
  );
  expect(node('use.js')).toBe('kubernetes/immutable-field\n');
});
