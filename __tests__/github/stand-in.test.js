// The other tests mean little unless the stand-in refuses what GitHub refuses.
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { comments, deployment, SELECTOR_CHANGE } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';
import { parseCommands } from './stand-in/runner.js';
import { REPOSITORY } from './stand-in/server.js';

afterAll(removeProjects);

const GOOD = { path: 'apps/cart.yaml', line: 10, body: 'Hello.' };
const review = (fields) => ({ event: 'COMMENT', body: 'Hello.', ...fields });

let project;
beforeEach(async () => {
  project = await createProject(SELECTOR_CHANGE);
});

async function ask(method, path, body, token = 'write-token') {
  const options = { method, headers: { authorization: `token ${token}` }, body: JSON.stringify(body) };
  const response = await fetch(`${project.github.url}/repos/${REPOSITORY}${path}`, options);
  return { status: response.status, ...(await response.json()) };
}

test('refuses a whole review for any one fault, and stores none of it', async () => {
  for (const [fields, reason] of [
    [{ comments: [GOOD, { ...GOOD, line: 1 }] }, 'Line could not be resolved'],
    [{ comments: [GOOD, { ...GOOD, line: 9, side: 'LEFT' }] }, 'Line could not be resolved'],
    [{ comments: [GOOD, { ...GOOD, path: 'README.md' }] }, 'Path could not be resolved'],
    [{ comments: [{ ...GOOD, subject_type: 'file' }] }, 'Field is not defined'],
    [{ comments: [{ ...GOOD, body: 'x'.repeat(65_537) }] }, 'maximum is 65536'],
    [{ commit_id: 'f'.repeat(40) }, 'not part of the pull request'],
    [{ body: '' }, 'body is required'],
  ]) {
    expect(await ask('POST', '/pulls/7/reviews', review(fields))).toMatchObject({
      status: 422,
      errors: [expect.stringContaining(reason)],
    });
  }
  expect(await ask('POST', '/pulls/7/comments', { ...GOOD, line: 1, commit_id: project.pull.head })).toMatchObject({
    message: 'Validation Failed',
    errors: [{ code: 'custom' }],
  });
  expect(project.pull).toMatchObject({ reviews: [], comments: [] });
});

test("checks a review of an old commit against that commit's diff, and keeps duplicates", async () => {
  const commit_id = project.pull.head;
  project.push({ 'apps/cart.yaml': deployment() + comments(1) });
  expect((await ask('POST', '/pulls/7/reviews', review({ comments: [GOOD] }))).status).toBe(422);
  expect((await ask('POST', '/pulls/7/reviews', review({ commit_id, comments: [GOOD, GOOD] }))).status).toBe(200);
  expect(project.pull.comments.map(({ id }) => id > 2 ** 32)).toEqual([true, true]);
});

test('allows one pending review, and deletes no submitted one', async () => {
  const pending = await ask('POST', '/pulls/7/reviews', { body: 'A draft.' });
  expect((await ask('POST', '/pulls/7/reviews', review())).status).toBe(422);
  expect((await ask('DELETE', `/pulls/7/reviews/${pending.id}`)).status).toBe(200);
  const submitted = await ask('POST', '/pulls/7/reviews', review());
  expect((await ask('DELETE', `/pulls/7/reviews/${submitted.id}`)).status).toBe(422);
});

test('denies by the rights of the token', async () => {
  const tokens = ['read-token', 'empty-token', 'expired-token'];
  const replies = await Promise.all(tokens.map((token) => ask('POST', '/pulls/7/reviews', review(), token)));
  expect(replies.map(({ status }) => status)).toEqual([403, 404, 401]);
});

test('obeys workflow commands in both forms', () => {
  expect(parseCommands('  ::error file=a%2Cb::c%0Ad\rtext ##[warning]e\ntext ::notice::f')).toEqual([
    { name: 'error', file: 'a,b', message: 'c\nd' },
    { name: 'warning', message: 'e' },
  ]);
});
