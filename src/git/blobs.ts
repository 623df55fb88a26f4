import { CannotRunError } from '../errors.js';
import { isYamlOrJson } from '../manifest/file-names.js';
import { LIMITS } from '../manifest/limits.js';
import type { Git } from './git.js';
import type { Content } from './tree.js';

/** An entry of a git tree or of the index. */
export interface Blob {
  mode: string;
  id: string;
}

export const PREVIEW_BYTES = 2 ** 16;
export const LINK = '120000';
const SUBMODULE = '160000';

const READ_AHEAD = 2000;

/** A git process costs as much as hundreds of files, so each one also reads the next of the `expected` paths. */
export function blobReader(
  git: Git,
  entries: ReadonlyMap<string, Blob>,
  expected: () => readonly string[],
): (paths: readonly string[]) => Map<string, Content> {
  const known = new Map<string, Content>();
  let ahead: string[] | undefined;
  return (paths) => {
    const wanted = paths.filter((path) => entries.has(path));
    if (!wanted.every((path) => known.has(path))) {
      ahead ??= expected().filter(isYamlOrJson);
      const batch = [...new Set([...wanted, ...ahead.splice(0, READ_AHEAD)])].filter((path) => !known.has(path));
      for (const [path, content] of readBlobs(git, entries, batch)) known.set(path, content);
    }
    return new Map(wanted.map((path) => [path, known.get(path)!]));
  };
}

function readBlobs(git: Git, entries: ReadonlyMap<string, Blob>, paths: readonly string[]): Map<string, Content> {
  const contents = new Map<string, Content>();
  const wanted: [string, Blob][] = [];
  for (const path of paths) {
    const entry = entries.get(path);
    if (entry?.mode === SUBMODULE) contents.set(path, { type: 'submodule' });
    else if (entry) wanted.push([path, entry]);
  }
  if (wanted.length === 0) return contents;
  const output = git.runSync(['cat-file', '--batch', '--buffer'], wanted.map(([, { id }]) => `${id}\n`).join(''));
  let offset = 0;
  for (const [path, { mode }] of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
    if (Number.isNaN(size))
      throw new CannotRunError(`git does not hold the content of ${path}; fetch the commit in full.`);
    contents.set(path, contentOf(mode, output.subarray(start, start + size)));
    offset = start + size + 1;
  }
  return contents;
}

export function linksAmong(entries: ReadonlyMap<string, Blob>): string[] {
  return [...entries].filter(([, { mode }]) => mode === LINK).map(([path]) => path);
}

function contentOf(mode: string, bytes: Buffer): Content {
  if (mode === LINK) return { type: 'link', target: bytes.toString() };
  if (bytes.length <= LIMITS.fileBytes) return { type: 'file', bytes };
  return { type: 'too-large', size: bytes.length, start: Buffer.from(bytes.subarray(0, PREVIEW_BYTES)) };
}
