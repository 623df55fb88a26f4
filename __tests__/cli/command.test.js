// The built command, as a process.
import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deployment, misspelt, SELECTOR_CHANGE } from '../github/manifests.js';
import { Directory, PROJECT, Repository } from '../support/repository.js';

const changed = new Repository(SELECTOR_CHANGE.base).write({ ...SELECTOR_CHANGE.change, 'web/a.yaml': deployment() });

describe('check', () => {
  test('says what is wrong, what will happen and the way out', () => {
    const { status, stdout, stderr } = changed.preapply(['check']);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/^apps\/cart\.yaml:10:12 {2}error {2}kubernetes\/immutable-field\n/);
    expect(stdout).toContain('Deployment shop/cart: spec.selector.matchLabels.app changes from "cart" to "basket".');
    expect(stdout).toMatch(/\nFailed: 1 error, 2 objects checked\.\n$/);
  });

  test('gives paths from the root of the repository, wherever it runs', () => {
    const report = JSON.parse(changed.preapply(['check', '--format=json'], { cwd: 'web' }).stdout);
    expect(Object.keys(report)).toEqual(['version', 'findings', 'changes', 'skipped', 'summary']);
    expect(report.findings).toMatchObject([{ file: 'apps/cart.yaml', line: 10, resource: 'Deployment shop/cart' }]);
  });

  test.each([
    [['web'], 0],
    [['./apps/cart.yaml'], 1],
    [['--all'], 0],
    [['--head', 'HEAD'], 0],
    [['--fail-on', 'never'], 0],
    ...['sarif', 'junit', 'github', 'markdown'].map((format) => [['--format', format], 1]),
  ])('%j exits %i', (args, status) => {
    expect(changed.preapply(['check', ...args])).toMatchObject({ status, stderr: '' });
  });

  test('audits a directory without git', () => {
    const { status, stdout } = new Directory({ 'a.yaml': misspelt('cart') }).preapply(['check', '--all'], {
      env: { PATH: '' },
    });
    expect([status, stdout]).toEqual([1, expect.stringContaining('a.yaml:7:3')]);
  });

  test('keeps control characters in names from the terminal', () => {
    const { stdout } = new Directory({ '\x1b[2J\n::error::x.yaml': misspelt('cart') }).preapply(['check', '--all']);
    expect([stdout.includes('\x1b'), /^::/m.test(stdout), stdout.includes('x.yaml:7')]).toEqual([false, false, true]);
  });
});

test.each([
  [[], 'No command was given'],
  [['chek'], 'did you mean check?'],
  [['check', '--bse', 'main'], 'did you mean --base?'],
  [['check', '--base'], '--base has no value'],
  [['check', '--all=yes'], '--all takes no value'],
  [['check', '--format', 'xml'], '"xml" is not a format'],
  [['check', '--shard', '3/2'], '"3/2" is not a shard'],
  [['check', '--base', 'nowhere'], 'is not a commit'],
  [['check', '--config', 'none.yaml'], 'none.yaml cannot be read'],
  [['check', 'nowhere'], 'nowhere names no file'],
  [['check', '..'], 'lies outside'],
  [['check', '--fix', '--head', 'HEAD'], 'drop --head or --fix'],
  [['explain', 'immutable-field'], 'did you mean'],
])('%j exits 2 with one line', (args, message) => {
  const { status, stdout, stderr } = changed.preapply(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^preapply: .*\n$/);
  expect(stderr).toContain(message);
});

test.each([
  [['--version'], `${JSON.parse(readFileSync(join(PROJECT, 'package.json'))).version}\n`],
  [['--help'], 'Exit 0: passed'],
  [['rules'], 'kubernetes/immutable-field'],
  [['explain', 'yaml/duplicate-key'], 'mode: safe'],
  [['scopes'], 'web\n  directory'],
])('%j prints %j', (args, text) => {
  expect(changed.preapply(args)).toMatchObject({ status: 0, stdout: expect.stringContaining(text) });
});
