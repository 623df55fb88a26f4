// The three trees that git gives: the working tree, a commit, and the base as an overlay on either.
import { blobReader, LINK, linksAmong, type Blob } from './blobs.js';
import { linksOnDisk, readFromDisk } from './disk.js';
import { records, type Git } from './git.js';
import { MANIFEST_FILES, type Grep } from './grep.js';
import { directoryOf, ListedTree, scan } from './listed-tree.js';
import type { FileStatus, Tree } from './tree.js';

type Changes = ReadonlyMap<string, FileStatus>;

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

export function workingTree(git: Git, grep: Grep, checkout: Checkout, changed: Changes): Tree {
  const { tracked, untracked, sparse } = checkout;
  const deleted = new Set([...changed].filter(([, status]) => status === 'deleted').map(([path]) => path));
  const readSparse = blobReader(git, sparse, () => []);
  const tree: Tree = new ListedTree({
    list: () => [...(deleted.size > 0 ? tracked.filter((path) => !deleted.has(path)) : tracked), ...untracked].sort(),
    links() {
      const staged = records(git.runSync(['ls-files', '-z', '--stage']).toString());
      const links = staged.filter((record) => record.startsWith(LINK)).map(pathAfterTab);
      return [...links.filter((path) => tree.has(path)), ...linksOnDisk(git.cwd, untracked)];
    },
    read(paths) {
      if (sparse.size === 0) return readFromDisk(git.cwd, paths);
      const onDisk = paths.filter((path) => !sparse.has(path));
      return new Map([...readFromDisk(git.cwd, onDisk), ...readSparse(paths)]);
    },
    async search(texts, among) {
      if (sparse.size > 0) await fetchManifests(git, 'HEAD');
      const found = (await grep(texts, among)).filter((path) => tree.has(path));
      return [
        ...new Set([...found, ...scan(tree, untracked, texts, among), ...scan(tree, [...sparse.keys()], texts)]),
      ].sort();
    },
  });
  return tree;
}

export async function listCommit(git: Git, commit: string): Promise<Map<string, Blob>> {
  const entries = new Map<string, Blob>();
  for (const record of records(await git.run('ls-tree', '-r', '-z', '--full-tree', commit))) {
    const [mode = '', , id = ''] = record.split(/[ \t]/, 3);
    entries.set(pathAfterTab(record), { mode, id });
  }
  return entries;
}

/** With nothing `changed`, as in an audit, every file is expected to be read. */
export function commitTree(git: Git, grep: Grep, entries: ReadonlyMap<string, Blob>, changed: Changes): Tree {
  const nearChange = () => [...new Set([...changed.keys()].map(directoryOf))].flatMap((one) => tree.filesIn(one));
  const tree: Tree = new ListedTree({
    list: () => [...entries.keys()].sort(),
    links: () => linksAmong(entries),
    read: blobReader(git, entries, () => (changed.size > 0 ? nearChange() : tree.files())),
    search: grep,
  });
  return tree;
}

/** The base is the head but for the changed files, so it costs only as much as the change. */
export function baseTree(git: Git, head: Tree, changed: Changes, old: ReadonlyMap<string, Blob>): Tree {
  const unchanged = (paths: readonly string[]) => paths.filter((path) => !changed.has(path));
  const readOld = blobReader(git, old, () => [...old.keys()]);
  const samePaths = [...changed.values()].every((status) => status === 'modified');
  const tree: Tree = new ListedTree({
    list: () => (samePaths ? head.files() : [...unchanged(head.files()), ...old.keys()].sort()),
    links: () => [...unchanged(head.links()), ...linksAmong(old)],
    read: (paths) => new Map([...head.read(unchanged(paths)), ...readOld(paths)]),
    search: async (texts, among) =>
      [...unchanged(await head.search(texts, among)), ...scan(tree, [...old.keys()], texts, among)].sort(),
  });
  return tree;
}

/** A partial clone fetches missing files one at a time, except for a diff, which asks for all of its own at once. */
async function fetchManifests(git: Git, commit: string): Promise<void> {
  const emptyTree = git.runSync(['hash-object', '-t', 'tree', '--stdin']).toString().trim();
  await git.run('diff', '--shortstat', '--no-renames', emptyTree, commit, '--', ...MANIFEST_FILES);
}

function pathAfterTab(record: string): string {
  return record.slice(record.indexOf('\t') + 1);
}
