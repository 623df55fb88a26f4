// A suggestion reaches a file in two ways: by a click on GitHub, and by `preapply check --fix`.
import { afterAll, describe, expect, test } from '@jest/globals';
import { chmodSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { Repository } from '../support/repository.js';
import { describeWith } from '../support/tools.js';
import { CLAIM, comments, deployment } from './manifests.js';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

const suggestionIn = (body) => marked.lexer(body).find(({ lang }) => lang === 'suggestion')?.text;
const withLines = (name, ...extra) => deployment({ name, extra });
const withVariable = (name, value) => withLines(name, 'env:', '  - name: A', `    value: ${value}`);

/** By file: its text as a function of one word, that word as it was written, and as it is meant. */
const SLIPS = {
  'misspelt.yaml': [(key) => deployment({ name: 'a', replicas: `${key}: 2` }), 'replica', 'replicas'],
  'comments.yaml': [
    (key) => deployment({ name: 'b', above: '# Größe\n\n---\n', replicas: `# Why\n  ${key}:   2  # 多い replica` }),
    'replica',
    'replicas',
  ],
  'crlf.yaml': [
    (key) => deployment({ name: 'c', replicas: `${key}: 2` }).replaceAll('\n', '\r\n'),
    'replica',
    'replicas',
  ],
  'quoted-key.yaml': [(key) => deployment({ name: 'd', replicas: `'${key}': 2` }), 'replica', 'replicas'],
  'flow.yaml': [(key) => withLines('e', `resources: { ${key}: { cpu: 1 } }`), 'limts', 'limits'],
  'number.yaml': [(value) => withVariable('f', `${value} # A port`), '8080', '"8080"'],
  'boolean.yaml': [(value) => withVariable('g', value), 'yes', '"yes"'],
  'wide.yaml': [(value) => withLines('h', `args: [ "é😀",   ${value} ]`), '1.10', '"1.10"'],
  'last-line.yaml': [(key) => withLines('i', `${key}: /srv`).trimEnd(), 'workingdir', 'workingDir'],
  'second-document.yaml': [
    (key) => `${deployment({ name: 'j' })}---\n${deployment({ name: 'k', replicas: `${key}: 2` })}`,
    'replica',
    'replicas',
  ],
};

const slips = (index) => Object.fromEntries(Object.entries(SLIPS).map(([file, slip]) => [file, slip[0](slip[index])]));
const [WRITTEN, MEANT] = [slips(1), slips(2)];

/** An immutable field. Its suggestion takes the change back. */
const claim = (storageClass) => ({ 'claim.yaml': `${CLAIM}  storageClassName: ${storageClass} # Ask first\n` });

describe('on GitHub', () => {
  test('each suggestion, applied as GitHub applies it, keeps the formatting and clears its finding', async () => {
    const project = await createProject({ base: claim('fast'), change: { ...WRITTEN, ...claim('slow') } });
    project.advance({ 'claim.yaml': comments(4) + claim('fast')['claim.yaml'] });
    await project.run();
    const { pull, origin } = project;

    const applied = pull.threads.map(({ path, line, body }) => {
      const lines = origin.read(pull.head, path).split(/(?<=\n)/);
      return [path, lines.with(line - 1, suggestionIn(body) + /(\r?\n)?$/.exec(lines[line - 1])[0]).join('')];
    });
    expect(Object.fromEntries(applied)).toEqual({ ...MEANT, ...claim('fast') });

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
});

describe('--fix', () => {
  function expectFixed(repository, files, { cwd, status = 0 } = {}) {
    const run = repository.preapply(['check', '--fix'], { cwd });
    expect(Object.fromEntries(Object.keys(files).map((file) => [file, repository.read(file)]))).toEqual(files);
    expect(run.status).toBe(status);
    return run;
  }

  test('makes the same edits, but takes no change back', () => {
    const repository = new Repository(claim('fast')).write({ ...WRITTEN, ...claim('slow') });
    const { stdout, stderr } = expectFixed(repository, { ...MEANT, ...claim('slow') }, { status: 1 });
    expect(stderr).toBe(`Fixed ${Object.keys(SLIPS).length} findings.\n`);
    expect(stdout.match(/[\w-]+\.yaml(?=:\d)/g)).toEqual(['claim.yaml']);
  });

  test('mends two faults on one line, and one that another hid, from any directory', () => {
    const text = (args, env, value) => withLines('a', `args: [${args}]`, `${env}: [{ name: A, value: ${value} }]`);
    const repository = new Repository({ 'docs/notes': '' }).write({ 'apps/a.yaml': text('1, 2', 'Env', '3') });
    expectFixed(repository, { 'apps/a.yaml': text('"1", "2"', 'env', '"3"') }, { cwd: 'docs' });
  });

  test("keeps a byte order mark and the file's mode", () => {
    const text = (key) => `\uFEFF${key}: { a: é }\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n`;
    const repository = new Repository({}).write({ 'a.yaml': text('Data') });
    const file = join(repository.path, 'a.yaml');
    chmodSync(file, 0o640);
    expectFixed(repository, { 'a.yaml': text('data') });
    expect(statSync(file).mode & 0o777).toBe(0o640);
  });

  describeWith(['kustomize', 'helm'], 'among rendered objects', () => {
    test("edits an object's own file, but no value or template, as quotes there need not reach the object", () => {
      const untouched = {
        'apps/kustomization.yaml': 'namePrefix: live-\nresources: [cart.yaml]\n',
        'chart/Chart.yaml': 'apiVersion: v2\nname: till\nversion: 1.0.0\n',
        'chart/templates/till.yaml': withVariable('till', '{{ .Values.port }}'),
        'chart/values.yaml': 'port: 8080\n',
      };
      const repository = new Repository({}).write({ ...untouched, 'apps/cart.yaml': withVariable('cart', '8080') });
      expectFixed(repository, { ...untouched, 'apps/cart.yaml': withVariable('cart', '"8080"') }, { status: 1 });
    });
  });
});
