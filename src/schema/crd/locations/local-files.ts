import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Content, Tree } from '../../../git/tree.js';
import { isYamlOrJson } from '../../../manifest/file-names.js';
import { LocationError } from './location-error.js';

/** The files that the configuration names: from the first tree that has them, or else from the disk. */
export class LocalFiles {
  constructor(
    private readonly root: string,
    private readonly trees: readonly Tree[],
  ) {}

  exists(location: string): boolean {
    return this.inTree(location) !== undefined || this.onDisk(location) !== undefined;
  }

  /** The file itself, or the YAML and JSON files below a folder. */
  read(location: string): Map<string, Content> {
    const tracked = this.inTree(location);
    if (tracked) return tracked.tree.read(tracked.paths);
    const start = this.onDisk(location);
    if (start === undefined) return new Map();
    try {
      const names = statSync(start).isDirectory()
        ? readdirSync(start, { recursive: true, encoding: 'utf8' }).filter(isYamlOrJson).sort()
        : [''];
      return new Map(
        names.map((name) => [posix.join(location, name), { type: 'file', bytes: readFileSync(join(start, name)) }]),
      );
    } catch (error) {
      throw new LocationError(`the disk answers ${(error as NodeJS.ErrnoException).code}`);
    }
  }

  private inTree(location: string): { tree: Tree; paths: string[] } | undefined {
    const path = this.inRepository(location);
    if (path === undefined) return undefined;
    const tree = this.trees.find((one) => one.has(path) || one.filesUnder(path).length > 0);
    return tree && { tree, paths: tree.has(path) ? [path] : tree.filesUnder(path).filter(isYamlOrJson) };
  }

  /** Outside the repository, or ignored by git. A link in the repository is not followed, as anyone may add one. */
  private onDisk(location: string): string | undefined {
    const [start, path] = [resolve(this.root, location), this.inRepository(location)];
    if (!existsSync(start)) return undefined;
    return path === undefined || realpathSync(start) === resolve(realpathSync(this.root), path) ? start : undefined;
  }

  private inRepository(location: string): string | undefined {
    const path = relative(this.root, resolve(this.root, location));
    return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
  }
}
