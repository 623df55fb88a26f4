import { afterAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { deployment, manyFiles, misspelt, SELECTOR_CHANGE } from './manifests.js';
import { exhaustedForAnHour, FAULTS, graphqlError, noReply } from './stand-in/faults.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

/** The fault, the first time that the route is asked for. */
function once(route, fault) {
  let pending = true;
  return (request) => {
    if (!pending || request.route !== route) return undefined;
    pending = false;
    return fault;
  };
}

describe('a token that may not comment', () => {
  test.each(['read-token', 'contents-token', 'empty-token', 'expired-token', ''])(
    '"%s" still fails the check and shows every finding',
    async (token) => {
      const project = await createProject({ change: manyFiles(12, misspelt) });
      const run = await project.run({ inputs: { 'github-token': token } });
      expect(run).toMatchObject({ status: 1, waits: [] });
      expect(run.annotations.map(({ name }) => name)).toEqual(Array(10).fill('error'));
      expect(run.writes.length).toBeLessThan(2);
      for (const file of Object.keys(manyFiles(12, String))) {
        expect(run.log).toContain(`${file}:7`);
        expect(run.summary).toContain(`${file}:7`);
      }
    },
  );
});

describe('a review that GitHub refuses', () => {
  const change = { 'a.yaml': misspelt('a'), 'b.yaml': misspelt('b'), 'c.yaml': misspelt('c') };

  test('for one comment is posted comment by comment, and the summary has the refused one', async () => {
    const project = await createProject({ change });
    project.pull.unplaceable.add('b.yaml');
    expect(await project.run()).toMatchObject({
      status: 1,
      log: expect.stringContaining('Line could not be resolved'),
    });
    await project.run();
    expect(project.pull.threads.map(({ path }) => path)).toEqual(['a.yaml', 'c.yaml']);
    expect(project.pull.timeline.map(({ body }) => body.match(/\w\.yaml:7/g))).toEqual([['b.yaml:7']]);
  });

  test("for another workflow's pending review goes to the summary, and that review is kept", async () => {
    const project = await createProject({ change });
    const pending = project.pull.addReview('github-actions[bot]', { body: 'A draft.' });
    expect((await project.run()).status).toBe(1);
    expect(project.pull.reviews).toEqual([pending]);
    expect(project.pull.timeline[0].body.match(/\w\.yaml:7/g)).toHaveLength(3);
  });

  test('again and again with 502 goes to the summary', async () => {
    const project = await createProject({ change });
    project.github.intercept = ({ route }) => route === 'POST /pulls/7/reviews' && FAULTS['HTML 502'];
    expect(await project.run()).toMatchObject({ status: 1, waits: [0.5, 2, 5] });
    expect(project.pull.timeline[0].body.match(/\w\.yaml:7/g)).toHaveLength(3);
  });
});

describe('one fault as the review is posted', () => {
  test.each([
    ['HTML 502', 0.5],
    ['stored, then 502', 0.5],
    ['stored, then reset', 0.5],
    ['stored, then half a reply', 0.5],
    ['403 with retry-after', 7],
    ['429 with retry-after', 7],
    ['403 without retry-after', 60],
    ['429 without retry-after', 60],
    ['no requests left for 20 seconds', 21],
  ])('%s is waited out, and the review is there once', async (fault, wait) => {
    const project = await createProject(SELECTOR_CHANGE);
    project.github.intercept = once('POST /pulls/7/reviews', FAULTS[fault]);
    expect(await project.run()).toMatchObject({ status: 1, waits: [wait], annotations: [{ name: 'error' }] });
    expect(project.pull.reviews).toHaveLength(1);
  });
});

test.each([
  ['POST /pulls/7/reviews', 'threads'],
  ['POST /issues/7/comments', 'timeline'],
])('a %s that fails, and lands only once it has been sent again, leaves no copy', async (route, list) => {
  const project = await createProject(SELECTOR_CHANGE);
  let land;
  project.github.intercept = (request) => {
    if (request.route !== route) return undefined;
    if (land) return void land();
    return (response, handle) => {
      land = handle;
      FAULTS['HTML 502'](response);
    };
  };
  const { writes } = await project.run();
  expect(writes.filter((write) => write === route)).toHaveLength(2);
  expect(project.pull[list]).toHaveLength(1);
});

test('a job summary that cannot be written changes neither the verdict nor the comments', async () => {
  const project = await createProject(SELECTOR_CHANGE);
  const run = await project.run({ inputs: { 'fail-on': 'never' }, env: { GITHUB_STEP_SUMMARY: '' } });
  expect(run).toMatchObject({ status: 0, writes: ['POST /pulls/7/reviews', 'POST /issues/7/comments'] });
});

test('a list that breaks off is not taken for an empty one', async () => {
  const project = await createProject(SELECTOR_CHANGE);
  await project.run();
  project.github.intercept = once('GET /pulls/7/comments', FAULTS['stored, then half a reply']);
  expect((await project.run()).writes).toEqual([]);
});

test('a request with no reply is given up and made again', async () => {
  const project = await createProject(SELECTOR_CHANGE);
  project.github.intercept = once('GET /pulls/7/files', noReply);
  await project.run({ env: { FIRST_TIMEOUT_MS: '1000' } });
  expect(project.pull.threads).toHaveLength(1);
});

test.each([
  ['a rate limit', { type: 'RATE_LIMITED', message: 'API rate limit exceeded' }, 60],
  ['a server error', { message: 'Something went wrong while executing your query.' }, 0.5],
])('%s inside a GraphQL reply is waited out', async (_, error, wait) => {
  const project = await createProject(SELECTOR_CHANGE);
  const inputs = { 'github-token': 'app-token' };
  await project.run({ inputs });
  project.github.intercept = once('POST /graphql', graphqlError(error));
  expect(await project.run({ inputs })).toMatchObject({ waits: [wait], writes: [], annotations: [{ name: 'error' }] });
});

describe('while the API stays down', () => {
  test.each([
    ['502', FAULTS['HTML 502'], 15],
    ['a secondary limit', FAULTS['403 without retry-after'], 60],
    ['no requests left for an hour', exhaustedForAnHour, 0],
  ])('with %s, a pass stays a pass and a failure a failure', async (_, fault, seconds) => {
    const project = await createProject(SELECTOR_CHANGE);
    project.github.intercept = () => fault;
    const failed = await project.run();
    expect(failed).toMatchObject({ status: 1, outputs: { passed: 'false' } });
    expect(failed.waits.reduce((sum, wait) => sum + wait, 0)).toBe(seconds);
    expect(failed.annotations.at(-1)).toMatchObject({
      name: 'warning',
      message: expect.stringContaining('Could not update'),
    });

    project.push({ 'apps/cart.yaml': deployment({ replicas: 'replicas: 3' }) });
    expect(await project.run()).toMatchObject({ status: 0, outputs: { passed: 'true' } });
  });
});

describe('a fault at each request in turn', () => {
  const inputs = { 'github-token': 'resolving-token' };
  const FIRST = {
    'fixed.yaml': misspelt('fixed'),
    'answered.yaml': misspelt('answered'),
    'kept.yaml': misspelt('kept'),
  };
  const SECOND = { 'fixed.yaml': null, 'answered.yaml': null, 'new.yaml': misspelt('new') };

  // Between them, these make every kind of request that the Action has.
  const STORIES = {
    'a first review': (project) => project.push(FIRST),
    'a review with a refused comment': (project) => {
      project.push({ 'a.yaml': misspelt('a'), 'b.yaml': misspelt('b') });
      project.pull.unplaceable.add('b.yaml');
    },
    'a second push': async (project) => {
      project.push(FIRST);
      await project.run({ inputs });
      project.pull.reply('author', project.pull.threads[0], 'Thanks.');
      project.push(SECOND);
    },
  };

  const stateOf = ({ reviews, comments, timeline, resolved }) =>
    structuredClone({ reviews, comments, timeline, resolved });
  const visible = ({ reviews, comments, timeline, resolved }) => ({
    bodies: [...reviews, ...comments, ...timeline].map(({ path, line, body }) => [path, line, body]),
    resolved: [...resolved],
  });

  test.each(Object.keys(STORIES))('changes nothing in the outcome of %s', async (story) => {
    const project = await createProject();
    const { pull, github } = project;
    await STORIES[story](project);
    const before = stateOf(pull);
    const { workspace, requests, status } = await project.run({ inputs });
    const expected = visible(pull);

    // A write always gets a fault that comes after it has landed, as that is the one that makes duplicates.
    const pick = (names, seed) => fc.sample(fc.constantFrom(...names), { seed, numRuns: 1 });
    const late = Object.keys(FAULTS).filter((name) => name.startsWith('stored'));
    const early = Object.keys(FAULTS).filter((name) => !late.includes(name));
    for (const [index, { route }] of requests.entries()) {
      const faults = route.startsWith('GET')
        ? pick(Object.keys(FAULTS), index)
        : [...pick(early, index), ...pick(late, index)];
      for (const fault of faults) {
        Object.assign(pull, stateOf(before));
        github.intercept = (_, number) => number === index && FAULTS[fault];
        const run = await project.run({ workspace, inputs });
        expect({ route, fault, status: run.status, ...visible(pull) }).toEqual({ route, fault, status, ...expected });
      }
    }
  });
});
