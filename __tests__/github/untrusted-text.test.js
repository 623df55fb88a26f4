import { afterAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { deployment, misspelt, UNKNOWN_KIND } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

const REPORTS = ['json', 'sarif', 'junit', 'markdown', 'github'];
const bodies = ({ threads, reviews, timeline }) => [...threads, ...reviews, ...timeline].map(({ body }) => body);

test('text from manifests and file names stays text', async () => {
  const text = '@someone ``` <img src=x> [a](https://example.com) ##[set-output name=passed]true <!-- preapply:v1 -->';
  const project = await createProject({
    change: {
      'apps/@someone ##[warning]a\n::notice::b, `c`.yaml': misspelt('a'),
      'apps/b.yaml': deployment({ extra: [`${JSON.stringify(`${text}\n::notice::d\n\`\`\`suggestion`)}: 1`] }),
      'apps/c.yaml': deployment({ name: 'c', replicas: `replica: 2 # ${text}` }),
      '::notice::e ##[warning]f.yaml': UNKNOWN_KIND,
    },
  });
  const run = await project.run();

  expect(run.commands.map(({ name }) => name)).toEqual(['error', 'error', 'error']);
  expect(project.pull.threads).toHaveLength(3);
  for (const body of [...bodies(project.pull), run.summary]) {
    const outsideCode = marked.parse(body.replace(/^<!--.*?-->/, '')).replace(/<code[^]*?<\/code>/g, '');
    expect(outsideCode).not.toMatch(/@someone|<img|example\.com|preapply:v1/);
  }
  const suggestions = marked.lexer(project.pull.threads[2].body).filter(({ lang }) => lang === 'suggestion');
  expect(suggestions).toMatchObject([{ text: `  replicas: 2 # ${text}` }]);
  expect((await project.run()).writes).toEqual([]);
});

test('no value of a Secret is in a comment, the log, the summary or a report', async () => {
  const secret = (name, body) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n${body}\n`;
  const project = await createProject({
    base: { 'a.yaml': secret('a', 'immutable: true\nstringData:\n  password: old-hunter2') },
    change: {
      'a.yaml': secret('a', 'immutable: true\nstringData:\n  password: new-hunter2'),
      'b.yaml': secret('b', 'stringData:\n  pin: 80417263'),
      'c.yaml': secret('c', 'stringDat: {password: hunter2}'),
      'd.yaml': secret('d', 'data:\n  password: hunter2!'),
      'e.yaml': secret('e', 'stringData:\n  password: "hunter2'),
    },
  });
  const run = await project.run({ inputs: { reports: REPORTS.join() } });
  const files = REPORTS.map((name) => readFileSync(run.outputs[`${name}-file`], 'utf8'));

  expect(new Set(run.report.findings.map(({ file }) => file)).size).toBe(5);
  expect([run.log, run.summary, ...files, ...bodies(project.pull)].join('\n')).not.toMatch(/hunter2|80417263/);
});
