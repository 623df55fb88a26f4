import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { CLAIM, misspelt, SELECTOR_CHANGE, UNKNOWN_KIND } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';
import { METADATA } from './stand-in/runner.js';

afterAll(removeProjects);

let run;
beforeAll(async () => {
  const project = await createProject({
    base: {
      ...SELECTOR_CHANGE.base,
      'data/claim.yaml': CLAIM,
      'old/a.yaml': misspelt('a'),
      'lax.yaml': 'fail-on: never\n',
    },
    change: {
      ...SELECTOR_CHANGE.change,
      'data/claim.yaml': null,
      'data/notes': '',
      'widgets/widget.yaml': UNKNOWN_KIND,
    },
  });
  const workspace = project.checkOut(project.pull.merge);
  run = (inputs) => project.run({ workspace, inputs: { comments: false, ...inputs } });
});

test.each([
  [{}, 1],
  [{ 'fail-on': 'never' }, 0],
  [{ config: 'lax.yaml' }, 0],
  [{ config: 'lax.yaml', 'fail-on': 'error' }, 1],
  [{ paths: 'data' }, 0],
  [{ paths: 'data', 'fail-on': 'warning' }, 1],
  [{ paths: 'data\n\napps\n' }, 1],
  [{ paths: 'widgets' }, 0],
  [{ paths: 'widgets', strict: true }, 1],
  [{ paths: 'old' }, 0],
  [{ paths: 'old', all: true }, 1],
])('%j exits %i, and a failure has an error annotation', async (inputs, status) => {
  const { annotations, ...result } = await run(inputs);
  expect(result).toMatchObject({ status, requests: [], outputs: { passed: String(status === 0) } });
  if (status === 1) expect(annotations[0].name).toBe('error');
});

test('every declared output is set, and each report is a file', async () => {
  const { outputs } = await run({ reports: 'sarif, junit\nmarkdown github' });
  const read = (name) => readFileSync(outputs[`${name}-file`], 'utf8');
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(METADATA.outputs).sort());
  expect(JSON.parse(read('sarif')).runs[0].tool.driver.rules[0].helpUri).toMatch(
    /\/docs\/rules\/kubernetes\/immutable-field\.md$/,
  );
  expect(read('junit')).toContain('<failure');
  expect(read('markdown')).toContain('preapply failed');
  expect(read('github')).toMatch(/^::error file=apps\/cart\.yaml,line=10,/);
});

describe('a bad input stops the run and is named', () => {
  test.each([
    [{ 'fail-on': 'sometimes' }, 'give error, warning or never'],
    [{ strict: 'yes' }, '`strict`'],
    [{ shard: '5/4' }, '5/4'],
    [{ reports: 'pdf' }, '"pdf"'],
    [{ 'working-directory': 'nowhere' }, '`working-directory`'],
    [{ config: 'nowhere.yaml' }, 'nowhere.yaml'],
    [{ paths: 'nowhere' }, 'nowhere'],
  ])('%j', async (inputs, text) => {
    expect(await run(inputs)).toMatchObject({ status: 2, annotations: [{ message: expect.stringContaining(text) }] });
  });
});
