import { afterAll, describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { CLAIM, comments, deployment, manyFiles, misspelt, SELECTOR_CHANGE, UNKNOWN_KIND } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

describe('a pull request that changes a selector', () => {
  test('fails with no inputs after a default checkout, and says why on the line', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    const run = await project.run();
    const { reviews, threads, timeline, head } = project.pull;

    expect(run.status).toBe(1);
    expect(reviews).toMatchObject([{ event: 'COMMENT', commit_id: head }]);
    expect(project.commentedLines()).toEqual(['apps/cart.yaml: app: basket']);
    expect(threads[0].body).toContain('`spec.selector.matchLabels.app`');
    expect(threads[0].body).toContain(
      `${project.github.url}/OWNER/preapply/blob/main/docs/rules/kubernetes/immutable-field.md`,
    );
    expect(timeline).toHaveLength(1);
    expect(timeline[0].body).toContain('preapply failed');
    expect(run.annotations).toMatchObject([
      { name: 'error', file: 'apps/cart.yaml', line: '10', title: 'kubernetes/immutable-field' },
    ]);
    expect(run.summary).toContain(`/blob/${head}/apps/cart.yaml#L10`);
    expect(run.outputs).toMatchObject({
      passed: 'false',
      errors: '1',
      warnings: '0',
      notices: '0',
      checked: '1',
      'not-checked': '0',
    });
    expect(run.waits).toEqual([]);
  });

  test('gets nothing more from a second run', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    await project.run();
    expect(await project.run()).toMatchObject({ status: 1, writes: [] });
  });

  test('names the command that explains the rule where the Action has no address', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    await project.run({ env: { GITHUB_ACTION_REPOSITORY: '', GITHUB_ACTION_REF: '' } });
    expect(project.pull.threads[0].body).toContain('`preapply explain kubernetes/immutable-field`');
  });
});

describe('a pull request with no finding', () => {
  test('gets no comment, and its forecast is in the job summary', async () => {
    const project = await createProject({
      ...SELECTOR_CHANGE,
      change: { 'apps/cart.yaml': deployment({ replicas: 'replicas: 3' }) },
    });
    const run = await project.run();
    expect(run).toMatchObject({ status: 0, writes: [], annotations: [], outputs: { passed: 'true' } });
    expect(run.summary).toContain('Deployment `shop/cart` is **updated**');
  });

  test.each([
    ['an object is deleted', { 'apps/cart.yaml': null }, 'is **deleted**'],
    ['something was not checked', { 'apps/widget.yaml': UNKNOWN_KIND }, '1 not checked'],
  ])('gets only a summary when %s', async (_, change, text) => {
    const project = await createProject({ ...SELECTOR_CHANGE, change });
    expect(await project.run()).toMatchObject({ status: 0, writes: ['POST /issues/7/comments'] });
    expect(project.pull.timeline[0].body).toContain(text);
  });
});

describe('where the base has moved on', () => {
  test('comments and annotations are on the lines of the head', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    project.advance({ 'apps/cart.yaml': deployment({ above: comments(20) }) });
    const run = await project.run();
    expect(run.report.findings).toMatchObject([{ line: 30 }]);
    expect(run.annotations).toMatchObject([{ line: '10' }]);
    expect(project.pull.threads).toMatchObject([{ line: 10 }]);
  });

  test('a file that the base renamed has its name in the head', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    project.advance({ 'apps/cart.yaml': null, 'apps/[new].yaml': deployment({ above: comments(2) }) });
    await project.run();
    expect(project.commentedLines()).toEqual(['apps/cart.yaml: app: basket']);
  });

  test("the payload's old base does not blame the change for others' commits", async () => {
    const project = await createProject({
      ...SELECTOR_CHANGE,
      change: { 'apps/till.yaml': deployment({ name: 'till' }) },
    });
    project.advance(SELECTOR_CHANGE.change);
    expect(project.pull.baseSha).not.toBe(project.origin.tip('main'));
    expect(await project.run()).toMatchObject({ status: 0, outputs: { checked: '1' } });
  });
});

describe("GitHub's diff", () => {
  test('has a renamed file under its new name', async () => {
    const project = await createProject({
      ...SELECTOR_CHANGE,
      change: { 'apps/cart.yaml': null, 'apps/basket.yaml': deployment({ app: 'basket' }) },
    });
    await project.run();
    expect(project.pull.files).toMatchObject([{ status: 'renamed' }]);
    expect(project.commentedLines()).toEqual(['apps/basket.yaml: app: basket']);
  });

  test('has a removed object on its left side, numbered as in the merge base', async () => {
    const text = (above, claim) => `${deployment({ above })}${claim ? `---\n${CLAIM}` : ''}`;
    const project = await createProject({
      base: { 'apps/cart.yaml': text('', true) },
      change: { 'apps/cart.yaml': text('', false) },
    });
    project.advance({ 'apps/cart.yaml': text(comments(3), true) });
    const { report } = await project.run();
    expect(project.pull.threads).toMatchObject([{ side: 'LEFT', line: report.findings[0].line - 3 }]);
  });

  test('has a removed file on its left side', async () => {
    const project = await createProject({ base: { 'apps/data.yaml': CLAIM }, change: { 'apps/data.yaml': null } });
    expect(await project.run()).toMatchObject({
      status: 0,
      annotations: [{ name: 'warning', file: 'apps/data.yaml' }],
    });
    expect(project.pull.threads).toMatchObject([{ side: 'LEFT', path: 'apps/data.yaml' }]);
  });

  test.each([
    [
      'lies outside the hunks',
      { 'z.yaml': misspelt('z') },
      { 'z.yaml': misspelt('z', { extra: ['tty: true'] }) },
      'z.yaml:7',
    ],
    ['is in a file too large for a patch', {}, { 'z.yaml': misspelt('z') + comments(20_000) }, 'z.yaml:7'],
    [
      'is in a file past the first 3,000',
      {},
      { ...manyFiles(3000, String, (name) => `notes/${name}`), 'z.yaml': misspelt('z') },
      'z.yaml:7',
    ],
  ])('has no line for a finding that %s, so the summary has it', async (_, base, change, place) => {
    const project = await createProject({ base, change });
    const run = await project.run();
    expect(run.writes).toEqual(['POST /issues/7/comments']);
    expect(project.pull.timeline[0].body).toContain(place);
  });

  test('is read to its last page', async () => {
    const project = await createProject({
      change: { ...manyFiles(250, String, (name) => `notes/${name}`), 'z.yaml': misspelt('z') },
    });
    await project.run();
    expect(project.commentedLines()).toEqual(['z.yaml: replica: 2']);
  });
});

test('a waived finding is in the summary and not on its line', async () => {
  const waived = deployment({ app: 'basket' }).replace(
    '  selector:',
    '  # preapply-allow: recreated by the release job\n  selector:',
  );
  const project = await createProject({ ...SELECTOR_CHANGE, change: { 'apps/cart.yaml': waived } });
  expect(await project.run()).toMatchObject({ status: 0, writes: ['POST /issues/7/comments'] });
  expect(project.pull.timeline[0].body).toContain('recreated by the release job');
});

test('two thousand findings give a capped review, a short summary and complete reports', async () => {
  const project = await createProject({ change: manyFiles(2000, misspelt) });
  const run = await project.run({ inputs: { reports: 'markdown' } });
  const [{ body }] = project.pull.timeline;

  expect(run.writes).toEqual(['POST /pulls/7/reviews', 'POST /issues/7/comments']);
  expect(project.pull.threads).toHaveLength(30);
  expect(body).toContain('**2000 errors**');
  expect(body).toContain('… and 1950 more');
  expect(body.length).toBeLessThan(20_000);
  expect(run.annotations).toHaveLength(10);
  expect(run.commands.filter(({ name }) => name === 'error')).toHaveLength(2000);
  expect(run.summary).toContain('**2000 errors**');
  expect(run.report.findings).toHaveLength(2000);
  expect(readFileSync(run.outputs['markdown-file'], 'utf8')).toContain('apps/app-1999.yaml:7');
  expect((await project.run({ workspace: run.workspace })).writes).toEqual([]);
});
