import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { marked } from 'marked';
import { describeWith } from '../support/tools.js';
import { METADATA } from './stand-in/runner.js';

const ROOT = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');
const filesIn = (directory, pattern) =>
  readdirSync(new URL(directory, ROOT), { recursive: true }).flatMap((name) =>
    pattern.test(name) ? directory + name : [],
  );

function workflowsIn(page) {
  const blocks = [];
  marked.walkTokens(marked.lexer(read(page)), ({ type, text }) => {
    if (type === 'code' && /^jobs:/m.test(text)) blocks.push(text);
  });
  return blocks.map((text, index) => [`${page}, workflow ${index + 1}`, text]);
}

const WORKFLOWS = [
  ...[...readdirSync(ROOT).filter((name) => name.endsWith('.md')), ...filesIn('docs/', /\.md$/)].flatMap(workflowsIn),
  ...filesIn('.github/workflows/', /\.ya?ml$/).map((path) => [path, read(path)]),
];

/** With the Action as a local one, actionlint checks its inputs and outputs against action.yml too. */
function actionlint(workflow) {
  const input = workflow.replace(/OWNER\/preapply@\S+/g, './');
  const args = ['-oneline', '-stdin-filename', 'action.yml', '-'];
  const { status, stdout, stderr } = spawnSync('actionlint', args, { cwd: ROOT, input, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

describeWith(['actionlint'], 'actionlint', () => {
  test.each(WORKFLOWS)('passes %s', (_, workflow) => {
    expect(actionlint(workflow)).toEqual({ status: 0, output: '' });
  });

  test('refuses an input that the Action does not have', () => {
    const steps = [{ uses: './', with: { colour: 'blue' } }];
    const workflow = JSON.stringify({ on: 'push', jobs: { a: { 'runs-on': 'ubuntu-latest', steps } } });
    expect(actionlint(workflow).output).toContain('"colour" is not defined');
  });
});

test("the Action's page names every input and output", () => {
  const page = read('docs/action.md');
  const names = [...Object.keys(METADATA.inputs), ...Object.keys(METADATA.outputs)];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("the pre-commit hook runs the package's command", () => {
  const [{ entry }] = load(read('.pre-commit-hooks.yaml'));
  expect(JSON.parse(read('package.json')).bin).toHaveProperty([entry.split(' ')[0]]);
});
