import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readlinkSync, readSync } from 'node:fs';
import { CannotRunError } from '../errors.js';
import { LIMITS } from '../manifest/limits.js';
import { PREVIEW_BYTES } from './blobs.js';
import { ListedTree } from './listed-tree.js';
import type { Content, Tree } from './tree.js';

/** A plain directory, outside git. */
export function diskTree(root: string): Tree {
  const tree: Tree = new ListedTree({
    list: () => walk(root, '').sort(),
    links: () => linksOnDisk(root, tree.files()),
    read: (paths) => readFromDisk(root, paths),
  });
  return tree;
}

export function linksOnDisk(root: string, paths: readonly string[]): string[] {
  return paths.filter((path) => lstatSync(`${root}/${path}`, { throwIfNoEntry: false })?.isSymbolicLink());
}

function walk(root: string, prefix: string): string[] {
  return readdirSync(`${root}/${prefix}`, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.isFile() || entry.isSymbolicLink() ? [prefix + entry.name] : [];
    return entry.name === '.git' || entry.name === 'node_modules' ? [] : walk(root, `${prefix}${entry.name}/`);
  });
}

export function readFromDisk(root: string, paths: readonly string[]): Map<string, Content> {
  const contents = new Map<string, Content>();
  for (const path of paths) {
    try {
      contents.set(path, readContent(`${root}/${path}`));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ELOOP') contents.set(path, { type: 'link', target: readlinkSync(`${root}/${path}`) });
      else if (path.includes('\ufffd')) throw new CannotRunError(`The name of ${path} is not UTF-8; rename the file.`);
      else if (code !== 'ENOENT' && code !== 'ENOTDIR') {
        throw new CannotRunError(`${path} cannot be read (${code}); check its permissions.`);
      }
    }
  }
  return contents;
}

function readContent(file: string): Content {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (stats.isDirectory()) return { type: 'submodule' };
    const fits = stats.size <= LIMITS.fileBytes;
    const buffer = Buffer.allocUnsafe(fits ? stats.size : PREVIEW_BYTES);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0));
    return fits ? { type: 'file', bytes } : { type: 'too-large', size: stats.size, start: bytes };
  } finally {
    closeSync(descriptor);
  }
}
