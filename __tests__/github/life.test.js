import { afterAll, describe, expect, test } from '@jest/globals';
import { comments, deployment, manyFiles, misspelt, SELECTOR_CHANGE } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

async function reviewed(options, inputs) {
  const project = await createProject(options);
  await project.run({ inputs });
  return { project, pull: project.pull, comment: project.pull.threads[0] };
}

describe('a new push', () => {
  test('keeps a comment whose line moved, and adds only what is new', async () => {
    const { project, pull, comment } = await reviewed(SELECTOR_CHANGE);
    project.push({
      'apps/cart.yaml': deployment({ app: 'basket', above: comments(5) }),
      'apps/till.yaml': misspelt('till'),
    });
    const { writes } = await project.run();
    expect(writes).toEqual(['POST /pulls/7/reviews', 'PATCH /issues/comments/ID']);
    expect(pull.threads).toMatchObject([{ id: comment.id, line: 15 }, { path: 'apps/till.yaml' }]);
  });

  test('clears what is fixed, and edits the summary in place', async () => {
    const { project, pull } = await reviewed(SELECTOR_CHANGE);
    const [{ id }] = pull.timeline;
    project.push({ 'apps/cart.yaml': deployment({ replicas: 'replicas: 3' }) });
    expect((await project.run()).status).toBe(0);
    expect(pull.comments).toEqual([]);
    expect(pull.timeline).toMatchObject([{ id, body: expect.stringContaining('preapply passed') }]);
  });

  test('replaces an outdated comment when the line is wrong in a new way', async () => {
    const { project, pull } = await reviewed(SELECTOR_CHANGE);
    project.push({ 'apps/cart.yaml': deployment({ app: 'trolley' }) });
    await project.run();
    expect(project.commentedLines()).toEqual(['apps/cart.yaml: app: trolley']);
    expect(pull.threads[0].body).toContain('trolley');
  });

  test('does not repeat a finding whose comment a rename outdated, but lists it in the summary', async () => {
    const { project, pull } = await reviewed(SELECTOR_CHANGE);
    project.push({ 'apps/cart.yaml': null, 'apps/basket.yaml': deployment({ app: 'basket' }) });
    expect((await project.run()).writes).toEqual(['PATCH /issues/comments/ID']);
    expect(pull.timeline[0].body).toContain('apps/basket.yaml:10');
  });

  test('edits a comment whose line stays while its text changes', async () => {
    const { project, comment } = await reviewed(SELECTOR_CHANGE);
    project.advance({ '.preapply.yaml': 'rules:\n  kubernetes/immutable-field: warning\n' });
    expect((await project.run()).writes).toEqual(['PATCH /pulls/comments/ID', 'PATCH /issues/comments/ID']);
    expect(comment.body).toContain('preapply warning');
  });

  test.each([
    ['the files are listed', 'GET /pulls/7/files'],
    ['the comments are listed', 'GET /pulls/7/comments'],
  ])('while %s leaves the comments to the newer run', async (_, moment) => {
    const project = await createProject(SELECTOR_CHANGE);
    project.github.intercept = ({ route }) => {
      if (route === moment) project.push({ 'apps/cart.yaml': deployment({ app: 'basket', above: comments(1) }) });
    };
    expect(await project.run()).toMatchObject({ status: 1, writes: [], annotations: [{ name: 'error' }] });
  });

  test('just before the review is posted leads to no duplicate', async () => {
    const project = await createProject(SELECTOR_CHANGE);
    project.github.intercept = ({ route }) => {
      if (route === 'POST /pulls/7/reviews') project.push({ 'apps/till.yaml': deployment({ name: 'till' }) });
    };
    await project.run();
    expect((await project.run()).writes).toEqual(['POST /issues/7/comments']);
    expect(project.commentedLines()).toEqual(['apps/cart.yaml: app: basket']);
  });
});

describe('a thread that a person answered', () => {
  test.each([
    ['stays open without `contents: write`', 'write-token', false],
    ['is resolved with `contents: write`', 'resolving-token', true],
  ])('is marked as fixed, and %s', async (_, token, resolved) => {
    const project = await createProject(SELECTOR_CHANGE);
    const { pull } = project;
    // Ours is then on the second page of comments, and of threads.
    for (let i = 0; i < 120; i++) pull.seedComment('reviewer', { path: 'apps/cart.yaml', line: 9, body: 'Why?' });
    const inputs = { 'github-token': token };
    await project.run({ inputs });
    const comment = pull.threads.at(-1);
    pull.reply('author', comment, 'Thanks.');
    project.push({ 'apps/cart.yaml': deployment({ replicas: 'replicas: 3' }) });

    expect(await project.run({ inputs })).toMatchObject({ status: 0, annotations: [] });
    expect(pull.comments).toHaveLength(122);
    expect(comment.body).toMatch(/^<!-- preapply:v1 cleared .* -->\n✅ No longer found/);
    expect(comment.body).not.toContain('```suggestion');
    expect([...pull.resolved]).toEqual(resolved ? [comment.id] : []);

    pull.resolved.clear();
    expect((await project.run({ inputs })).writes).toEqual([]);
  });

  test('does not hide the finding when it comes back', async () => {
    const { project, pull, comment } = await reviewed(SELECTOR_CHANGE);
    pull.reply('author', comment, 'Thanks.');
    for (const files of [SELECTOR_CHANGE.base, SELECTOR_CHANGE.change]) {
      project.push(files);
      await project.run();
    }
    expect(project.commentedLines()).toEqual(['apps/cart.yaml: outdated', 'apps/cart.yaml: app: basket']);
  });

  test('is left alone once resolved, while the check goes on failing', async () => {
    const { project, pull, comment } = await reviewed(SELECTOR_CHANGE);
    pull.reply('author', comment, 'Known.');
    pull.resolved.add(comment.id);
    expect(await project.run()).toMatchObject({ status: 1, writes: [] });
  });
});

describe('only our own comments are touched', () => {
  test.each(['write-token', 'app-token'])(
    "another user's copy of a marker counts for nothing, with %s",
    async (token) => {
      const inputs = { 'github-token': token };
      const { project, pull, comment } = await reviewed(SELECTOR_CHANGE, inputs);
      comment.user = pull.timeline[0].user = { login: 'some-app' };
      for (let i = 0; i < 120; i++) pull.addToTimeline('reviewer', 'Hello.');
      expect((await project.run({ inputs })).writes).toEqual(['POST /pulls/7/reviews', 'POST /issues/7/comments']);
      expect((await project.run({ inputs })).writes).toEqual([]);

      project.push(SELECTOR_CHANGE.base);
      await project.run({ inputs });
      expect(pull.threads).toEqual([comment]);
      expect(pull.timeline[0].body).toContain('preapply failed');
    },
  );

  test('a marker of a later version, or further down in a comment, is not ours', async () => {
    const { project, pull, comment } = await reviewed(SELECTOR_CHANGE);
    const others = [comment.body.replace(':v1', ':v2'), `Another workflow quotes:\n${comment.body}`].map((body) =>
      pull.seedComment('github-actions[bot]', { path: comment.path, line: comment.line, body }),
    );
    project.push(SELECTOR_CHANGE.base);
    await project.run();
    expect(pull.threads).toEqual(others);
  });

  test('copies that two runs at once left behind are removed', async () => {
    const { project, pull, comment } = await reviewed(SELECTOR_CHANGE);
    const copy = pull.seedComment('github-actions[bot]', comment);
    pull.reply('author', copy, 'Looking.');
    pull.addToTimeline('github-actions[bot]', pull.timeline[0].body);
    await project.run();
    expect(pull.threads).toEqual([copy]);
    expect(pull.timeline).toHaveLength(1);
  });

  test('the markers of version 1 stay as they are, since open pull requests hold them', async () => {
    const { pull, comment } = await reviewed(SELECTOR_CHANGE);
    expect([comment, ...pull.reviews, ...pull.timeline].map(({ body }) => body.split('\n')[0])).toEqual([
      '<!-- preapply:v1 finding key=e3b0c44298fc1c14 id=1116bcb4ba6bca3c -->',
      '<!-- preapply:v1 review key=e3b0c44298fc1c14 -->',
      '<!-- preapply:v1 summary key=e3b0c44298fc1c14 -->',
    ]);
  });
});

describe('several steps on one pull request', () => {
  const change = manyFiles(9, misspelt, (name) => `${name}/deployment.yaml`);

  test('shards add up to one run, and do not disturb each other', async () => {
    const project = await createProject({ change });
    const { workspace, report: whole } = await project.run({ inputs: { comments: false } });
    const runShard = (shard) => project.run({ workspace, inputs: { shard } });
    const findings = [];
    for (const shard of ['1/3', '2/3', '3/3']) findings.push(...(await runShard(shard)).report.findings);

    expect(findings.toSorted((a, b) => a.file.localeCompare(b.file))).toEqual(whole.findings);
    expect(project.pull.threads.map(({ path }) => path).sort()).toEqual(Object.keys(change));
    expect(project.pull.timeline.length).toBeGreaterThan(1);
    for (const shard of ['1/3', '2/3', '3/3']) expect((await runShard(shard)).writes).toEqual([]);
  });

  test('steps with different inputs each clear only their own', async () => {
    const project = await createProject({ change });
    const steps = [{ paths: 'app-0001' }, { 'working-directory': 'app-0002', paths: '.' }];
    for (const inputs of steps) await project.run({ inputs });
    project.push({ 'app-0001/deployment.yaml': deployment() });
    for (const inputs of steps) await project.run({ inputs });

    expect(project.commentedLines()).toEqual(['app-0002/deployment.yaml: replica: 2']);
    expect(project.pull.timeline.map(({ body }) => body.split('\n')[1])).toEqual([
      '### ✅ preapply (`app-0001`) passed',
      '### ❌ preapply (`in app-0002`, `.`) failed',
    ]);
  });

  test('`comment-key` keeps the comments of a step whose paths change', async () => {
    const { project, pull } = await reviewed({ change }, { 'comment-key': 'apps', paths: 'app-0001\napp-0002' });
    await project.run({ inputs: { 'comment-key': 'apps', paths: 'app-0002' } });
    expect(project.commentedLines()).toEqual(['app-0002/deployment.yaml: replica: 2']);
    expect(pull.timeline).toHaveLength(1);
  });
});
