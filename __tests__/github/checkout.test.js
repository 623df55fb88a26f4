import { afterAll, describe, expect, test } from '@jest/globals';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { comments, deployment, SELECTOR_CHANGE } from './manifests.js';
import { basic } from './stand-in/git-server.js';
import { git } from './stand-in/origin.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

async function shifted(options) {
  const project = await createProject({ ...SELECTOR_CHANGE, ...options });
  project.advance({ 'apps/cart.yaml': deployment({ above: comments(20) }), 'docs/notes': 'Notes\n' });
  return project;
}

function expectComment(project, run) {
  expect(run).toMatchObject({ status: 1, annotations: [{ name: 'error', line: '10' }] });
  expect(project.commentedLines()).toEqual(['apps/cart.yaml: app: basket']);
}

describe('the comment is on its line', () => {
  test.each([
    ['with credentials in a file that the clone includes', { checkout: { apart: true } }],
    ['in a partial clone', { checkout: { filter: true } }],
    ['in a partial clone without credentials', { checkout: { filter: true, credentials: false } }],
    ['in a sparse checkout of the manifests', { checkout: { sparse: ['apps'], credentials: false } }],
    ['in a sparse checkout that leaves them out', { checkout: { sparse: ['docs'], credentials: false } }],
    ['in a checkout below the workspace', { checkout: { into: 'deploy' }, inputs: { 'working-directory': 'deploy' } }],
    ['from a directory of the checkout', { inputs: { 'working-directory': 'apps', paths: 'cart.yaml' } }],
    [
      'in a container, where the checkout belongs to another user',
      { inputs: { 'working-directory': 'apps' }, env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } },
    ],
  ])('%s', async (_, options) => {
    const project = await shifted();
    expectComment(project, await project.run(options));
  });

  test.each([2, 0])('with fetch-depth %i, which needs no fetch', async (depth) => {
    const project = await shifted();
    const run = await project.run({ checkout: { depth } });
    expectComment(project, run);
    expect(project.github.fetches).toBe(0);
  });

  test('when the job checked out the head, and a full clone stays full', async () => {
    const project = await shifted();
    const workspace = project.checkOut(project.pull.head, { depth: 0 });
    expectComment(project, await project.run({ workspace }));
    expect(git(workspace, ['rev-parse', '--is-shallow-repository', 'HEAD'])).toBe(`false\n${project.pull.head}\n`);
  });

  test('when the job checked out the base', async () => {
    const project = await shifted();
    expectComment(project, await project.run({ workspace: project.checkOut(project.origin.tip('main')) }));
  });

  test('when an earlier step edited the file', async () => {
    const project = await shifted();
    const workspace = project.checkOut(project.pull.merge);
    writeFileSync(join(workspace, 'apps/cart.yaml'), deployment({ app: 'basket', above: comments(3) }));
    expectComment(project, await project.run({ workspace }));
  });

  test('on Enterprise Server, for an app', async () => {
    const project = await shifted({ enterprise: true });
    const inputs = { 'github-token': 'app-token' };
    expectComment(project, await project.run({ inputs }));
    const { requests } = await project.run({ inputs });
    expect(requests).toContainEqual(expect.objectContaining({ route: 'POST /graphql', status: 200 }));
  });

  test('behind a proxy', async () => {
    const project = await shifted();
    const { port } = project.github;
    const tunnels = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
      const server = connect(port, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(server)
        .pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
    // A plain loopback address would bypass the proxy.
    const env = {
      GITHUB_API_URL: `http://github.localhost:${port}`,
      http_proxy: `http://127.0.0.1:${proxy.address().port}`,
    };
    const run = await project.run({ checkout: { depth: 2 }, env });
    proxy.close();
    expectComment(project, run);
    expect(tunnels).toContain(`github.localhost:${port}`);
  });
});

test('without credentials the token fetches, masked in the form that git gets, and is not left in the clone', async () => {
  const project = await shifted();
  const run = await project.run({ checkout: { credentials: false } });
  expectComment(project, run);
  expect(run.commands).toContainEqual({ name: 'add-mask', message: basic('write-token').replace('basic ', '') });
  expect(readFileSync(join(run.workspace, '.git/config'), 'utf8')).not.toContain('extraheader');
});

describe('a run that cannot look does not pass, even with `fail-on: never`', () => {
  test('without the right to fetch the base', async () => {
    const project = await shifted();
    const run = await project.run({
      checkout: { credentials: false },
      inputs: { 'github-token': 'empty-token', 'fail-on': 'never' },
    });
    expect(run).toMatchObject({ status: 2, annotations: [{ message: expect.stringContaining('`contents: read`') }] });
  });

  test('without a checkout', async () => {
    const project = await shifted();
    const workspace = join(project.directory, 'empty');
    mkdirSync(workspace);
    const run = await project.run({ workspace, inputs: { 'fail-on': 'never' } });
    expect(run).toMatchObject({ status: 2, annotations: [{ message: expect.stringContaining('actions/checkout') }] });
  });
});
