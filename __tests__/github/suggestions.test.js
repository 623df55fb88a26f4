import { afterAll, expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { CLAIM, comments, deployment, misspelt } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

const suggestionIn = (body) => marked.lexer(body).find(({ lang }) => lang === 'suggestion')?.text;
const withVariable = (name, value) => deployment({ name, extra: ['env:', '  - name: A', `    value: ${value}`] });
const crlf = (text) => text.replaceAll('\n', '\r\n');

/** By file: the base, the change, and the file once its suggestion is applied. */
const CASES = {
  'misspelt.yaml': [undefined, misspelt('a'), deployment({ name: 'a' })],
  'comment.yaml': [
    undefined,
    deployment({ name: 'b', replicas: 'replica:   2  # kept' }),
    deployment({ name: 'b', replicas: 'replicas:   2  # kept' }),
  ],
  'crlf.yaml': [undefined, crlf(misspelt('c')), crlf(deployment({ name: 'c' }))],
  'number.yaml': [undefined, withVariable('d', '8080'), withVariable('d', '"8080"')],
  'boolean.yaml': [undefined, withVariable('e', 'yes'), withVariable('e', '"yes"')],
  'old-value.yaml': [
    `${CLAIM}  storageClassName: fast\n`,
    `${CLAIM}  storageClassName: slow\n`,
    `${CLAIM}  storageClassName: fast\n`,
  ],
};

const column = (index) =>
  Object.fromEntries(Object.entries(CASES).flatMap(([file, texts]) => (texts[index] ? [[file, texts[index]]] : [])));

test('each suggestion, applied as GitHub applies it, keeps the formatting and clears its finding', async () => {
  const project = await createProject({ base: column(0), change: column(1) });
  project.advance({ 'old-value.yaml': comments(4) + CASES['old-value.yaml'][0] });
  await project.run();
  const { pull, origin } = project;

  const applied = pull.threads.map(({ path, line, body }) => {
    const lines = origin.read(pull.head, path).split(/(?<=\n)/);
    return [path, lines.with(line - 1, suggestionIn(body) + /\r?\n$/.exec(lines[line - 1])).join('')];
  });
  expect(Object.fromEntries(applied)).toEqual(column(2));

  project.push(Object.fromEntries(applied));
  expect(await project.run()).toMatchObject({ status: 0, report: { findings: [] } });
  expect(pull.threads).toEqual([]);
});

test('no suggestion carries text that an earlier step put in the file', async () => {
  const project = await createProject({ change: { 'a.yaml': deployment({ replicas: 'replica: COUNT' }) } });
  const workspace = project.checkOut(project.pull.merge);
  writeFileSync(join(workspace, 'a.yaml'), deployment({ replicas: 'replica: 2' }));
  const { report } = await project.run({ workspace });
  expect(report.findings).toMatchObject([{ suggestion: { text: '  replicas: 2' } }]);
  expect(project.pull.threads).toEqual([]);
  expect(project.pull.timeline[0].body).not.toContain('suggestion');
});
