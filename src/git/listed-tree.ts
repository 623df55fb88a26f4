import { isYamlOrJson } from '../manifest/file-names.js';
import type { Among, Content, Tree } from './tree.js';

export interface TreeSource {
  /** Called once, and only when needed. The paths are sorted. */
  list(): readonly string[];
  read(paths: readonly string[]): Map<string, Content>;
  links(): readonly string[];
  /** A faster way than reading every file. */
  search?(texts: readonly string[], among: Among): Promise<readonly string[]>;
}

/** A tree over a sorted list of paths, in which a directory is a range found by bisection. */
export class ListedTree implements Tree {
  private paths?: readonly string[];
  private linkPaths?: readonly string[];

  constructor(private readonly source: TreeSource) {}

  files(): readonly string[] {
    return (this.paths ??= this.source.list());
  }

  filesUnder(directory: string): readonly string[] {
    if (directory === '') return this.files();
    // "0" is the character after "/".
    return this.files().slice(this.indexOf(`${directory}/`), this.indexOf(`${directory}0`));
  }

  filesIn(directory: string): readonly string[] {
    return this.filesUnder(directory).filter(
      (path) => !path.includes('/', directory === '' ? 0 : directory.length + 1),
    );
  }

  links(): readonly string[] {
    return (this.linkPaths ??= this.source.links());
  }

  has(path: string): boolean {
    return this.files()[this.indexOf(path)] === path;
  }

  read(paths: readonly string[]): Map<string, Content> {
    return this.source.read(paths.filter((path) => this.has(path)));
  }

  async search(texts: readonly string[], among?: Among): Promise<readonly string[]> {
    if (texts.length === 0) return [];
    return (await this.source.search?.(texts, among)) ?? scan(this, this.files(), texts, among);
  }

  private indexOf(path: string): number {
    const paths = this.files();
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((paths[middle] ?? '') < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const SCAN_BATCH = 2000;

/** Searches `paths` by reading them. */
export function scan(
  tree: Pick<Tree, 'read'>,
  paths: readonly string[],
  texts: readonly string[],
  among?: Among,
): string[] {
  const candidates = among ? paths : paths.filter(isYamlOrJson);
  const found: string[] = [];
  for (let start = 0; start < candidates.length; start += SCAN_BATCH) {
    for (const [path, content] of tree.read(candidates.slice(start, start + SCAN_BATCH))) {
      if (content.type === 'file' && texts.some((text) => content.bytes.includes(text))) found.push(path);
    }
  }
  return found;
}

/** A tree of the given contents. */
export function memoryTree(contents: ReadonlyMap<string, Content>): Tree {
  return new ListedTree({
    list: () => [...contents.keys()].sort(),
    links: () => [...contents].filter(([, { type }]) => type === 'link').map(([path]) => path),
    read: (paths) => new Map(paths.map((path) => [path, contents.get(path)!])),
  });
}

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Every directory that these files lie in or below, sorted, without the root. */
export function directoriesOf(files: readonly string[]): string[] {
  const directories = new Set<string>();
  for (const file of files) {
    for (let path = directoryOf(file); path !== '' && !directories.has(path); path = directoryOf(path))
      directories.add(path);
  }
  return [...directories].sort();
}

/** Whether a path is `directory` or lies below it. */
export function isUnder(path: string, directory: string): boolean {
  return directory === '' || path === directory || (path.startsWith(directory) && path[directory.length] === '/');
}
