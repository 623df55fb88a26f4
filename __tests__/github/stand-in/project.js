import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { basic } from './git-server.js';
import { Origin } from './origin.js';
import { Pull } from './pull.js';
import { runAction } from './runner.js';
import { GitHub, REPOSITORY } from './server.js';

const open = [];

/** A repository on the stand-in, with one pull request, and a runner for its workflow. */
class Project {
  #directories = 0;

  constructor(options) {
    this.directory = realpathSync(mkdtempSync(join(tmpdir(), 'preapply-action-')));
    this.origin = new Origin(join(this.directory, 'origin.git'));
    this.pull = new Pull(this.origin);
    this.github = new GitHub(this.pull, options);
  }

  /** Pushes to the pull request, which opens it the first time. */
  push(files, parent = this.pull.head ?? this.origin.tip('main')) {
    this.pull.update(this.origin.commit('change', files, parent));
  }

  /** Someone else's change reaches the default branch. */
  advance(files) {
    const commit = this.origin.commit('main', files, this.origin.tip('main'));
    if (this.pull.head) this.pull.update(this.pull.head);
    return commit;
  }

  pullRequestEvent({ action = 'synchronize', state = 'open' } = {}) {
    const { number, head, baseSha, merge } = this.pull;
    const pull_request = { number, state, head: { sha: head, ref: 'change' }, base: { sha: baseSha, ref: 'main' } };
    return {
      name: 'pull_request',
      sha: merge,
      ref: `refs/pull/${number}/merge`,
      payload: { action, number, pull_request },
    };
  }

  checkOut(commit, { credentials = 'read-token', into = '.', ...options } = {}) {
    const workspace = join(this.directory, `workspace-${++this.#directories}`);
    const header = credentials && `AUTHORIZATION: ${basic(credentials)}`;
    this.origin.checkOut(join(workspace, into), commit, {
      url: `${this.github.url}/${REPOSITORY}.git`,
      header,
      ...options,
    });
    return workspace;
  }

  /** One job: a fresh checkout, and then the Action. `requests` and `writes` are those of this run. */
  async run({
    event = this.pullRequestEvent(),
    checkout,
    workspace = this.checkOut(event.sha, checkout),
    inputs,
    env,
  } = {}) {
    const { github } = this;
    github.requests = [];
    const run = await runAction({
      workspace,
      temp: join(this.directory, `temp-${++this.#directories}`),
      payload: { repository: { default_branch: 'main' }, ...event.payload },
      inputs: { 'github-token': 'write-token', ...inputs },
      env: {
        GITHUB_EVENT_NAME: event.name,
        GITHUB_SHA: event.sha,
        GITHUB_REF: event.ref,
        GITHUB_REPOSITORY: REPOSITORY,
        GITHUB_RUN_ID: String(this.#directories),
        GITHUB_SERVER_URL: github.url,
        GITHUB_API_URL: github.url + github.restPrefix,
        GITHUB_ACTION_REPOSITORY: 'OWNER/preapply',
        GITHUB_ACTION_REF: 'main',
        ...env,
      },
    });
    const isWrite = ({ route, body }) =>
      route === 'POST /graphql' ? body.query.startsWith('mutation') : !route.startsWith('GET');
    return {
      ...run,
      workspace,
      requests: github.requests,
      writes: github.requests.filter(isWrite).map(({ route }) => route),
    };
  }

  /** The text of the line that each thread is on, as `file: text`. */
  commentedLines() {
    return this.pull.threads.map(({ path, line, side }) => {
      if (line === null) return `${path}: outdated`;
      const commit = side === 'LEFT' ? this.origin.git('merge-base', 'main', this.pull.head) : this.pull.head;
      return `${path}: ${this.origin.read(commit, path).split('\n')[line - 1].trim()}`;
    });
  }
}

/** `base` is the default branch's files. With `change`, a pull request is open. */
export async function createProject({ base = {}, change, ...options } = {}) {
  const project = new Project(options);
  open.push(project);
  await project.github.start();
  project.origin.commit('main', { 'README.md': 'Manifests\n', ...base });
  if (change) project.push(change);
  return project;
}

export function removeProjects() {
  for (const { github, directory } of open.splice(0)) {
    github.stop();
    rmSync(directory, { recursive: true, force: true });
  }
}
