// Real git repositories in scratch directories, and the built command.
import { afterAll } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { git, GIT_ENV } from '../github/stand-in/origin.js';
import { toYaml } from './run.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preapply-test-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A directory that is in no repository. */
export class Directory {
  path = mkdtempSync(join(scratch, 'directory-'));

  constructor(files = {}) {
    this.write(files);
  }

  /** Each file is text, bytes, objects, `{ link }`, or null to remove it. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const file = join(this.path, name);
      rmSync(file, { force: true });
      if (content === null) continue;
      mkdirSync(dirname(file), { recursive: true });
      if (typeof content.link === 'string') symlinkSync(content.link, file);
      else writeFileSync(file, toYaml(content));
    }
    return this;
  }

  read(name) {
    return readFileSync(join(this.path, name), 'utf8');
  }

  /** Runs the built command. */
  preapply(args, { cwd = '.', env, nodeFlags = [] } = {}) {
    return spawnSync(process.execPath, [...nodeFlags, join(PROJECT, 'dist/cli/index.js'), ...args], {
      cwd: join(this.path, cwd),
      env: { ...GIT_ENV, ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  }
}

/** A repository with the files committed on main, and the branch `change` checked out. */
export class Repository extends Directory {
  constructor(files) {
    super(files);
    this.git('init', '--template=', '--initial-branch=main');
    this.commit().git('checkout', '-b', 'change');
  }

  git(...args) {
    return git(this.path, args).trimEnd();
  }

  commit(files = {}) {
    this.write(files).git('add', '--all');
    this.git('commit', '--allow-empty', '--message', 'A change');
    return this;
  }
}
