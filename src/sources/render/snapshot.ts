import { posix } from 'node:path';
import { lazy, memoize } from '../../collections.js';
import { directoryOf } from '../../git/listed-tree.js';
import { textOf } from '../../git/text.js';
import type { Content, Tree } from '../../git/tree.js';
import { Field } from '../../manifest/field.js';
import { SourceFile } from '../../manifest/source-file.js';
import { BrokenBuild, NotRendered } from './failure.js';

const MOST_LINKS = 40;

/** Where a path leads. Without `path`, it leaves the repository or loops. */
export interface Destination {
  path?: string;
  links: string[];
}

/** Joins a user's path to a directory. Gives nothing if the result lies outside the repository. */
export function within(directory: string, path: string): string | undefined {
  const joined = posix.join(directory, path, '.').replace(/\/$/, '');
  if (path.startsWith('/') || path.includes('\\') || joined === '..' || joined.startsWith('../')) return undefined;
  return joined === '.' ? '' : joined;
}

/** One side's files, each read and parsed once. */
export class Snapshot {
  private readonly contents = new Map<string, Content | undefined>();
  private readonly links = lazy(() => new Set(this.tree.links()));

  /** `twin` is the other side, which reads the files that are not `changed` for both. */
  constructor(
    readonly tree: Tree,
    private readonly twin?: { snapshot: Snapshot; changed: { has(path: string): boolean } },
  ) {}

  /** Reads many files at the cost of one. */
  preload(paths: readonly string[]): void {
    this.twin?.snapshot.preload(paths.filter((path) => this.keeperOf(path) !== this));
    const wanted = paths.filter((path) => !this.contents.has(path) && this.keeperOf(path) === this);
    if (wanted.length === 0) return;
    const read = this.tree.read(wanted);
    for (const path of wanted) this.contents.set(path, read.get(path));
  }

  content(path: string): Content | undefined {
    const keeper = this.keeperOf(path);
    if (!keeper.contents.has(path)) keeper.preload([path]);
    return keeper.contents.get(path);
  }

  isDirectory(path: string): boolean {
    return this.tree.filesUnder(path).length > 0;
  }

  /** The bytes that a tool would read there, through any links. */
  bytes(path: string): Buffer {
    const real = this.follow(path).path;
    const content = real === undefined ? undefined : this.content(real);
    if (content?.type === 'file') return content.bytes;
    if (content?.type === 'submodule') throw new NotRendered(`${path} lies in a submodule.`);
    if (content?.type === 'too-large') throw new NotRendered(`${path} is too large to read.`);
    throw new BrokenBuild(`${path} ${real === undefined ? 'leads out of the repository' : 'does not exist'}.`);
  }

  /** Empty for anything that is not a file, or a link to one. */
  readonly text = memoize((path: string): string => {
    if (this.keeperOf(path) !== this && this.content(path)?.type === 'file') return this.keeperOf(path).text(path);
    return textOf(this.content(this.follow(path).path ?? path));
  });

  readonly source = memoize((path: string): SourceFile => {
    const shared = this.keeperOf(path) !== this && this.content(path)?.type === 'file';
    return shared ? this.keeperOf(path).source(path) : new SourceFile(path, this.text(path));
  });

  /** The first document of a settings file. */
  settings(path: string): Field {
    return new Field(this.source(path).documents[0]?.value);
  }

  /** Resolves the links on a path. It stops at a submodule, whose files are not ours to see. */
  follow(start: string): Destination {
    const links: string[] = [];
    let path: string | undefined = start;
    while (path !== undefined && links.length < MOST_LINKS) {
      let entry: string = path;
      while (entry !== '' && !this.tree.has(entry)) entry = directoryOf(entry);
      const content = entry !== '' && (entry !== path || this.links().has(entry)) ? this.content(entry) : undefined;
      if (content?.type !== 'link') return { path: content?.type === 'submodule' ? entry : path, links };
      links.push(entry);
      path = within(directoryOf(entry), content.target + path.slice(entry.length));
    }
    return { links };
  }

  private keeperOf(path: string): Snapshot {
    return this.twin && !this.twin.changed.has(path) ? this.twin.snapshot : this;
  }
}
