// The three trees that git gives: the working tree, a commit, and the base as an overlay on either.
import { LINK, linksAmong, readBlobs, type Blob } from './blobs.js';
import { linksOnDisk, readFromDisk } from './disk.js';
import { gitFailed, records, type Git } from './git.js';
import { ListedTree, scan } from './listed-tree.js';
import type { FileStatus, Tree } from './tree.js';

const MANIFEST_FILES = [':(icase)*.yaml', ':(icase)*.yml', ':(icase)*.json'];

export interface Checkout {
  tracked: string[];
  untracked: string[];
  /** Tracked, but left off the disk by a sparse checkout. */
  sparse: Map<string, Blob>;
}

export async function listCheckout(git: Git): Promise<Checkout> {
  const checkout: Checkout = { tracked: [], untracked: [], sparse: new Map() };
  let isSparse = false;
  for (const record of records(await git.run('ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard'))) {
    const path = record.slice(2);
    isSparse ||= record[0] === 'S';
    // A repository inside this one is listed as a directory, and a conflict lists its path several times.
    if (record[0] === '?') checkout.untracked.push(path.replace(/\/$/, ''));
    else if (checkout.tracked.at(-1) !== path) checkout.tracked.push(path);
  }
  for (const record of isSparse ? records(await git.run('ls-files', '-z', '-t', '--stage')) : []) {
    const [tag, mode = '', id = ''] = record.split(' ', 3);
    if (tag === 'S') checkout.sparse.set(pathAfterTab(record), { mode, id });
  }
  return checkout;
}

export function workingTree(git: Git, { tracked, untracked, sparse }: Checkout, deleted: ReadonlySet<string>): Tree {
  const tree: Tree = new ListedTree({
    list: () => [...(deleted.size > 0 ? tracked.filter((path) => !deleted.has(path)) : tracked), ...untracked].sort(),
    links() {
      const staged = records(git.runSync(['ls-files', '-z', '--stage'], '').toString());
      const links = staged.filter((record) => record.startsWith(LINK)).map(pathAfterTab);
      return [...links.filter((path) => tree.has(path)), ...linksOnDisk(git.cwd, untracked)];
    },
    read(paths) {
      if (sparse.size === 0) return readFromDisk(git.cwd, paths);
      const onDisk = paths.filter((path) => !sparse.has(path));
      return new Map([...readFromDisk(git.cwd, onDisk), ...readBlobs(git, sparse, paths)]);
    },
    async search(texts) {
      if (sparse.size > 0) await fetchManifests(git, 'HEAD');
      const found = (await grep(git, texts)).filter((path) => tree.has(path));
      return [...new Set([...found, ...scan(tree, [...untracked, ...sparse.keys()], texts)])].sort();
    },
  });
  return tree;
}

export async function commitTree(git: Git, commit: string): Promise<Tree> {
  const entries = new Map<string, Blob>();
  for (const record of records(await git.run('ls-tree', '-r', '-z', '--full-tree', commit))) {
    const [mode = '', , id = ''] = record.split(/[ \t]/, 3);
    entries.set(pathAfterTab(record), { mode, id });
  }
  return new ListedTree({
    list: () => [...entries.keys()].sort(),
    links: () => linksAmong(entries),
    read: (paths) => readBlobs(git, entries, paths),
    search: async (texts) => (await grep(git, texts, commit)).map((match) => match.slice(commit.length + 1)),
  });
}

/** The base is the head but for the changed files, so it costs only as much as the change. */
export function baseTree(
  git: Git,
  head: Tree,
  changed: ReadonlyMap<string, FileStatus>,
  old: ReadonlyMap<string, Blob>,
): Tree {
  const unchanged = (paths: readonly string[]) => paths.filter((path) => !changed.has(path));
  const samePaths = [...changed.values()].every((status) => status === 'modified');
  const tree: Tree = new ListedTree({
    list: () => (samePaths ? head.files() : [...unchanged(head.files()), ...old.keys()].sort()),
    links: () => [...unchanged(head.links()), ...linksAmong(old)],
    read: (paths) => new Map([...head.read(unchanged(paths)), ...readBlobs(git, old, paths)]),
    search: async (texts) => [...unchanged(await head.search(texts)), ...scan(tree, [...old.keys()], texts)].sort(),
  });
  return tree;
}

async function grep(git: Git, texts: readonly string[], ...commit: string[]): Promise<string[]> {
  const patterns = texts.flatMap((text) => ['-e', text]);
  const args = [
    'grep',
    '-lzF',
    '--no-color',
    '--no-recurse-submodules',
    ...patterns,
    ...commit,
    '--',
    ...MANIFEST_FILES,
  ];
  const { status, stdout, stderr } = await git.attempt(...args);
  if (status > 1) throw gitFailed(args, stderr);
  return records(stdout);
}

/** A partial clone fetches missing files one at a time, except for a diff, which asks for all of its own at once. */
async function fetchManifests(git: Git, commit: string): Promise<void> {
  const emptyTree = git.runSync(['hash-object', '-t', 'tree', '--stdin'], '').toString().trim();
  await git.run('diff', '--shortstat', '--no-renames', emptyTree, commit, '--', ...MANIFEST_FILES);
}

function pathAfterTab(record: string): string {
  return record.slice(record.indexOf('\t') + 1);
}
