import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { pathToFileURL } from 'node:url';

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export function git(cwd, args, input) {
  return execFileSync('git', args, { cwd, input, env: GIT_ENV, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
const quoted = (path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** The repository on the server: a real, bare one. */
export class Origin {
  #commits = 0;

  constructor(directory) {
    this.directory = directory;
    mkdirSync(directory, { recursive: true });
    this.git('init', '--bare', '--template=', '--initial-branch=main');
    this.git('config', 'uploadpack.allowFilter', 'true');
  }

  git(...args) {
    return git(this.directory, args).trimEnd();
  }

  tip(ref) {
    return this.git('rev-parse', ref);
  }

  /** Points the branch at a new commit on top of `parent`. A file whose text is null is removed. */
  commit(branch, files, parent) {
    const edits = Object.entries(files).map(([path, text]) =>
      text === null ? `D ${quoted(path)}\n` : `M 100644 inline ${quoted(path)}\n${data(text)}`,
    );
    const header = `commit refs/heads/${branch}\nmark :1\ncommitter test <test@example.com> ${++this.#commits} +0000\n`;
    const stream = `${header}${data('A change')}${parent ? `from ${parent}\n` : ''}${edits.join('')}\nget-mark :1\n`;
    return git(this.directory, ['fast-import', '--quiet', '--force'], stream).trim();
  }

  /** Merges as GitHub does for a pull request or a queue, and keeps the result under `ref`. */
  merge(ref, base, head) {
    const tree = this.git('merge-tree', '--write-tree', base, head);
    const commit = this.git('commit-tree', tree, '-p', base, '-p', head, '-m', 'A merge');
    this.git('update-ref', ref, commit);
    return commit;
  }

  read(commit, path) {
    return git(this.directory, ['show', `${commit}:${path}`]);
  }

  /** What actions/checkout does: by default one commit. The credentials are in the clone, or from v6 in a file `apart`. */
  checkOut(directory, commit, { url, header, apart, depth = 1, filter, sparse }) {
    mkdirSync(directory, { recursive: true });
    const run = (...args) => git(directory, args);
    run('init', '--template=');
    // The server runs in this process, so it cannot answer a command that blocks.
    run('remote', 'add', 'origin', pathToFileURL(this.directory).href);
    const flags = [depth > 0 && `--depth=${depth}`, (filter || sparse) && '--filter=blob:none'].filter(Boolean);
    run(
      'fetch',
      '--no-tags',
      ...flags,
      'origin',
      commit,
      ...(depth > 0 ? [] : ['+refs/heads/*:refs/remotes/origin/*']),
    );
    if (sparse) run('sparse-checkout', 'set', ...sparse);
    run('checkout', '--detach', commit);
    run('remote', 'set-url', 'origin', url);
    if (!header) return;
    const file = apart ? `${directory}.credentials` : '.git/config';
    run('config', '--file', file, `http.${new URL(url).origin}/.extraheader`, header);
    if (apart) run('config', `includeIf.gitdir:${directory}/.git.path`, file);
  }
}
