import { describe, expect, test } from '@jest/globals';
import { join } from 'node:path';
import { compare } from '../../src/git/compare.js';
import { GIT_ENV } from '../github/stand-in/origin.js';
import { Directory, Repository } from '../support/repository.js';

const compareIn = ({ path }, options) => compare({ cwd: path, gitEnv: GIT_ENV, ...options });
const changesIn = async (repository, options) => Object.fromEntries((await compareIn(repository, options)).changed);
const textsOf = (tree) =>
  Object.fromEntries(
    [...tree.read(tree.files())].map(([path, content]) => [path, content.bytes?.toString() ?? content]),
  );

describe('the head', () => {
  const base = { '.gitignore': 'ignored.yaml\n', 'kept.yaml': 'same', 'a/edited.yaml': 'old', 'gone.yaml': 'old' };
  const edits = { 'a/edited.yaml': 'new', 'gone.yaml': null, 'b/new.yaml': 'new', 'ignored.yaml': 'new' };
  const changes = { 'a/edited.yaml': 'modified', 'gone.yaml': 'deleted', 'b/new.yaml': 'added' };
  const head = { '.gitignore': 'ignored.yaml\n', 'kept.yaml': 'same', 'a/edited.yaml': 'new', 'b/new.yaml': 'new' };

  test.each([
    ['the working tree', (repository) => repository.write(edits), {}],
    ['the working tree, committed', (repository) => repository.commit(edits), {}],
    ['a commit', (repository) => repository.commit(edits).write({ 'kept.yaml': 'later' }), { head: 'change' }],
  ])('may be %s', async (_, edit, options) => {
    const repository = edit(new Repository(base));
    const comparison = await compareIn({ path: join(repository.path, 'a') }, options);
    expect(Object.fromEntries(comparison.changed)).toEqual(changes);
    expect([textsOf(comparison.base), textsOf(comparison.head)]).toEqual([base, head]);
    expect(await comparison.base.search(['old', 'absent'])).toEqual(['a/edited.yaml', 'gone.yaml']);
    expect(await comparison.head.search(['new'])).toEqual(['a/edited.yaml', 'b/new.yaml']);
    expect([comparison.head.filesIn(''), comparison.head.filesUnder('a')]).toEqual([
      ['.gitignore', 'kept.yaml'],
      ['a/edited.yaml'],
    ]);
  });

  test('holds the files that a sparse checkout leaves out', async () => {
    const repository = new Repository({ 'a/one.yaml': 'one', 'b/two.yaml': 'two' });
    repository.git('sparse-checkout', 'set', 'a');
    const { head, changed } = await compareIn(repository);
    expect([changed.size, textsOf(head), await head.search(['two'])]).toEqual([
      0,
      { 'a/one.yaml': 'one', 'b/two.yaml': 'two' },
      ['b/two.yaml'],
    ]);
  });

  test.each([undefined, 'change'])('keeps odd names, links and submodules as they are (head %s)', async (head) => {
    const names = ['sp ace.yaml', 'new\nline.yaml', '-dash.yaml', 'é"\\.yaml', ':(glob)*.yaml', '__proto__'];
    const files = Object.fromEntries(names.map((name) => [name, name]));
    const repository = new Repository({}).commit({ ...files, 'out.yaml': { link: '../x' }, loop: { link: 'loop' } });
    repository.git('clone', '.', 'module');
    repository.commit();
    const comparison = await compareIn(repository, { head });
    expect(Object.entries(textsOf(comparison.head)).sort()).toEqual(
      Object.entries({
        ...files,
        'out.yaml': { type: 'link', target: '../x' },
        loop: { type: 'link', target: 'loop' },
        module: { type: 'submodule' },
      }).sort(),
    );
    expect([...comparison.head.links()].sort()).toEqual(['loop', 'out.yaml']);
  });

  test('is every file of a directory outside git, in an audit', async () => {
    const directory = new Directory({ 'a/one.yaml': 'one', 'node_modules/x.yaml': 'x', self: { link: '.' } });
    const { head, audit } = await compareIn(directory, { all: true });
    expect([audit, head.files()]).toEqual([true, ['a/one.yaml', 'self']]);
  });
});

describe('the base', () => {
  function diverged() {
    const repository = new Repository({ 'a.yaml': '1' }).commit({ 'ours.yaml': '1' });
    repository.git('checkout', 'main');
    repository.commit({ 'theirs.yaml': '1' }).git('checkout', 'change');
    return repository;
  }

  test('is the merge base', async () => expect(await changesIn(diverged())).toEqual({ 'ours.yaml': 'added' }));

  test('is the commit itself when asked', async () => {
    const changes = await changesIn(diverged(), { base: 'main', exactBase: true });
    expect(changes).toEqual({ 'ours.yaml': 'added', 'theirs.yaml': 'deleted' });
  });

  test("is the remote's default branch before a local one", async () => {
    const repository = new Repository({}).commit({ 'pushed.yaml': '1' });
    repository.git('update-ref', 'refs/remotes/origin/trunk', 'HEAD');
    repository.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk');
    expect(await changesIn(repository.commit({ 'local.yaml': '1' }))).toEqual({ 'local.yaml': 'added' });
  });

  test.each([
    ['an unknown base', [], { base: 'nowhere' }, 'The base "nowhere" is not a commit'],
    ['a base that looks like an option', [], { base: '--output=x' }, 'is not a commit'],
    ['an unknown head', [], { head: 'nowhere' }, 'The head "nowhere" is not a commit'],
    ['no default branch', ['branch', '-D', 'main'], {}, 'No default branch'],
    ['a base in an audit', [], { all: true, base: 'main' }, 'drop --all or --base'],
  ])('%s cannot run', async (_, command, options, message) => {
    const repository = new Repository({});
    if (command.length > 0) repository.git(...command);
    await expect(compareIn(repository, options)).rejects.toThrow(message);
  });

  test('unrelated histories cannot run', async () => {
    const repository = new Repository({});
    repository.git('checkout', '--orphan', 'other');
    await expect(compareIn(repository.commit({ a: '1' }))).rejects.toThrow('no commit in common');
  });

  test('is needed outside an audit', () =>
    expect(compareIn(new Directory())).rejects.toThrow('not in a git repository'));
});
