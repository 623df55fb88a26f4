// Plain files that nothing in the repository is known to apply.
import { expect, test } from '@jest/globals';
import { deployment } from '../github/manifests.js';
import { checkFiles } from '../support/check.js';

const named = (name) => `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n`;
const script = deployment({ extra: ['args: ["${HOME}"]'] });

test.each([
  ['nothing could fill it in', {}, false],
  ['only a command holds another', { both: { 'b/a.yaml': script } }, false],
  ['a longer name is mentioned', { both: { Makefile: 'TEAM_NAME=a' } }, false],
  ['a script names it', { both: { 'deploy.sh': 'TEAM=a' } }, true],
  ['a workflow runs envsubst', { both: { '.github/workflows/a.yaml': 'run: envsubst' } }, true],
  ['another manifest has one', { both: { 'b/a.yaml': named('${SITE}') } }, true],
  ['the base had another', { base: { 'a.yaml': named('${SITE}') } }, true],
  ['it is an audit', { all: true }, true],
])('a variable, where %s', async (_, setup, passed) => {
  const { summary } = await checkFiles({ head: { 'a.yaml': named('${TEAM}') }, ...setup });
  expect(summary.passed).toBe(passed);
});

test.each([
  ['roles/a/templates/a.yaml', '{{ team }}', { errors: 0, notChecked: 1 }],
  ['a.j2.yaml', 'a\n{% if b %}', { errors: 0, notChecked: 1 }],
  ['a.tmpl.yaml', '"{{ .team }}"', { errors: 0, checked: 1 }],
  ['templates/a.yaml', 'Team', { errors: 1 }],
  ['a.yaml', '{{ team }}', { errors: 1 }],
])('%s with the name %j', async (file, name, summary) => {
  expect((await checkFiles({ head: { [file]: named(name) } })).summary).toMatchObject(summary);
});
