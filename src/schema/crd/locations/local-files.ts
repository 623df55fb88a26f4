import { readdirSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Content, Tree } from '../../../git/tree.js';
import { isYamlOrJson } from '../../../manifest/source-file.js';
import { LocationError } from './download.js';

/** The files that the configuration names: those of the repository from its tree, and others from the disk. */
export class LocalFiles {
  constructor(
    private readonly root: string,
    private readonly tree: Tree,
  ) {}

  exists(location: string): boolean {
    const path = this.inRepository(location);
    if (path === undefined) return statSync(resolve(this.root, location), { throwIfNoEntry: false }) !== undefined;
    return this.tree.has(path) || this.tree.filesUnder(path).length > 0;
  }

  /** The file itself, or the YAML and JSON files below a folder. */
  read(location: string): Map<string, Content> {
    const path = this.inRepository(location);
    if (path !== undefined)
      return this.tree.read(this.tree.has(path) ? [path] : this.tree.filesUnder(path).filter(isYamlOrJson));
    const start = resolve(this.root, location);
    try {
      const found = statSync(start, { throwIfNoEntry: false });
      const names = found?.isDirectory()
        ? readdirSync(start, { recursive: true, encoding: 'utf8' }).filter(isYamlOrJson).sort()
        : found
          ? ['']
          : [];
      return new Map(
        names.map((name) => [posix.join(location, name), { type: 'file', bytes: readFileSync(join(start, name)) }]),
      );
    } catch (error) {
      throw new LocationError(`the disk answers ${(error as NodeJS.ErrnoException).code}`);
    }
  }

  private inRepository(location: string): string | undefined {
    const path = relative(this.root, resolve(this.root, location));
    return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
  }
}
