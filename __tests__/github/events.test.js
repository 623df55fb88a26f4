import { afterAll, describe, expect, test } from '@jest/globals';
import { deployment, misspelt, SELECTOR_CHANGE } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

const ZERO = '0'.repeat(40);
const GONE = 'f'.repeat(40);
const TILL = { 'apps/till.yaml': deployment({ name: 'till' }) };

const on = (name, branch, sha, payload) => ({ event: { name, sha, ref: `refs/heads/${branch}`, payload } });

function expectSelectorError(run) {
  expect(run).toMatchObject({ status: 1, requests: [] });
  expect(run.report.findings).toMatchObject([{ rule: 'kubernetes/immutable-field', file: 'apps/cart.yaml' }]);
}

function expectCannotRun(run, cause) {
  expect(run).toMatchObject({ status: 2, requests: [], outputs: { passed: 'false' } });
  expect(run.annotations).toMatchObject([{ name: 'error', message: expect.stringContaining(cause) }]);
}

/** A branch whose first commit changes the selector, while the default branch moves on. */
async function branched(length = 1) {
  const project = await createProject({ base: { ...SELECTOR_CHANGE.base, ...TILL } });
  const start = project.origin.tip('main');
  let tip = project.origin.commit('topic', SELECTOR_CHANGE.change, start);
  for (let i = 0; i < length; i++) tip = project.origin.commit('topic', { notes: `${i}` }, tip);
  project.advance({ 'apps/till.yaml': deployment({ name: 'till', app: 'counter' }) });
  return { project, start, tip };
}

describe('push', () => {
  test('is compared with the commit before it, however many it brings', async () => {
    const { project, start, tip } = await branched();
    expectSelectorError(await project.run(on('push', 'topic', tip, { before: start })));
  });

  test('of a new branch is compared with where it left the default branch, however long ago', async () => {
    const { project, tip } = await branched(55);
    expectSelectorError(await project.run(on('push', 'topic', tip, { before: ZERO, created: true })));
  });

  test('of the first commit has every manifest checked as new', async () => {
    const project = await createProject({ base: { 'a.yaml': misspelt('a') } });
    const run = await project.run(on('push', 'main', project.origin.tip('main'), { before: ZERO, created: true }));
    expect(run).toMatchObject({ status: 1, outputs: { errors: '1' } });
  });

  test('by force is compared with the old tip, which is no ancestor', async () => {
    const project = await createProject();
    const start = project.origin.tip('main');
    const before = project.advance(SELECTOR_CHANGE.base);
    const after = project.origin.commit('main', SELECTOR_CHANGE.change, start);
    expectSelectorError(await project.run(on('push', 'main', after, { before, forced: true })));
  });

  test('by force over a commit that is gone falls back on the default branch, and says so', async () => {
    const { project, tip } = await branched();
    const run = await project.run(on('push', 'topic', tip, { before: GONE, forced: true }));
    expectSelectorError(run);
    expect(run.annotations.at(-1)).toMatchObject({ name: 'warning', message: expect.stringContaining('force push') });
  });

  test('by force to the default branch, over a commit that is gone, does not pass', async () => {
    const project = await createProject();
    const run = await project.run(on('push', 'main', project.origin.tip('main'), { before: GONE, forced: true }));
    expectCannotRun(run, `Could not fetch ${GONE}`);
  });

  test('that deletes a branch has nothing to check', async () => {
    const { project, tip } = await branched();
    const run = await project.run(on('push', 'topic', project.origin.tip('main'), { before: tip, deleted: true }));
    expect(run).toMatchObject({ status: 0, outputs: { passed: 'true', checked: '0' } });
  });
});

describe('merge_group', () => {
  async function queued(...changes) {
    const project = await createProject({ base: SELECTOR_CHANGE.base });
    const { origin } = project;
    const entries = [origin.tip('main')];
    for (const [index, files] of changes.entries()) {
      entries.push(
        origin.merge(`refs/heads/queue-${index}`, entries.at(-1), origin.commit(`topic-${index}`, files, entries[0])),
      );
    }
    const merge_group = { base_ref: 'refs/heads/main', base_sha: entries.at(-2), head_sha: entries.at(-1) };
    return project.run(on('merge_group', 'queue', merge_group.head_sha, { merge_group }));
  }

  test('checks an entry against the branch', async () => expectSelectorError(await queued(SELECTOR_CHANGE.change)));

  test('has the last entry answer for those before it', async () =>
    expectSelectorError(await queued(SELECTOR_CHANGE.change, TILL)));

  test('reads the configuration from the branch', async () => {
    expectSelectorError(await queued({ ...SELECTOR_CHANGE.change, '.preapply.yaml': 'fail-on: never\n' }));
  });
});

describe('workflow_dispatch', () => {
  test('on a branch compares it with where it left the default branch', async () => {
    const { project, tip } = await branched();
    expectSelectorError(await project.run(on('workflow_dispatch', 'topic', tip)));
  });

  test('on the default branch audits every manifest', async () => {
    const project = await createProject({ base: { 'a.yaml': misspelt('a'), ...TILL } });
    const run = await project.run(on('workflow_dispatch', 'main', project.advance({ notes: '' })));
    expect(run).toMatchObject({ status: 1, outputs: { errors: '1', checked: '2' } });
  });

  test.each(['released', 'origin/released', 'v1', 'a commit'])('takes %s as the base', async (name) => {
    const project = await createProject({ base: SELECTOR_CHANGE.base });
    const start = project.origin.tip('main');
    project.origin.git('branch', 'released', start);
    project.origin.git('tag', '-a', '-m', 'A release', 'v1', start);
    const event = on('workflow_dispatch', 'main', project.advance(SELECTOR_CHANGE.change));
    expectSelectorError(await project.run({ ...event, inputs: { base: name === 'a commit' ? start : name } }));
  });

  test.each(['nowhere', '--depth=5'])('does not pass with the base %s', async (base) => {
    const project = await createProject();
    const run = await project.run({ ...on('workflow_dispatch', 'main', project.origin.tip('main')), inputs: { base } });
    expectCannotRun(run, `Could not fetch ${base}`);
  });
});

describe('pull requests', () => {
  test('pull_request_target is refused, with the reason', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    const run = await project.run(
      on('pull_request_target', 'main', project.origin.tip('main'), project.pullRequestEvent().payload),
    );
    expectCannotRun(run, 'use pull_request');
  });

  test('a test merge of an older head does not pass for the new one', async () => {
    const project = await createProject({ base: SELECTOR_CHANGE.base, change: TILL });
    const sha = project.pull.merge;
    project.push(SELECTOR_CHANGE.change);
    expectCannotRun(await project.run({ event: { ...project.pullRequestEvent(), sha } }), 'is not the test merge');
  });

  test('a closed one has nothing to check, even when it is edited later', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    const event = { ...project.pullRequestEvent({ action: 'edited', state: 'closed' }), sha: project.advance(TILL) };
    expect(await project.run({ event })).toMatchObject({ status: 0, requests: [] });
  });

  test.each([false, true])('a change cannot switch off its own gate, with `all` %s', async (all) => {
    const project = await createProject({ change: { 'a.yaml': misspelt('a'), '.preapply.yaml': 'fail-on: never\n' } });
    expect((await project.run({ inputs: { all } })).status).toBe(1);
  });
});
