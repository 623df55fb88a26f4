/** What stands at a path. A link is never followed here, as it may lead out of the repository. */
export type Content =
  | { type: 'file'; bytes: Buffer }
  | { type: 'link'; target: string }
  | { type: 'submodule' }
  /** `start` is its first part, enough to tell what it is. */
  | { type: 'too-large'; size: number; start: Buffer };

/** The files of one side of the change. Paths use `/` and start at the repository's root, which is `''`. */
export interface Tree {
  /** Every path, links and submodules included. */
  files(): readonly string[];
  /** The paths directly in a directory. */
  filesIn(directory: string): readonly string[];
  /** The paths anywhere below a directory. */
  filesUnder(directory: string): readonly string[];
  /** The paths that are links. It may cost a git process. */
  links(): readonly string[];
  has(path: string): boolean;
  /** Absent paths are left out. A call may cost a git process, so ask for many paths at once. */
  read(paths: readonly string[]): Map<string, Content>;
  /** The files that hold any of these literal texts. It reads the whole tree, so call it sparingly. */
  search(texts: readonly string[], among?: Among): Promise<readonly string[]>;
}

/** The files to search. By default, only YAML and JSON. */
export type Among = 'all' | undefined;

export type FileStatus = 'added' | 'modified' | 'deleted';

export interface Comparison {
  /** The repository's root on disk. */
  root: string;
  /** Empty in an audit. */
  base: Tree;
  head: Tree;
  /** Whether every manifest counts as new (`--all`). Then `changed` is empty. */
  audit: boolean;
  /** A renamed file is one deleted and one added. */
  changed: ReadonlyMap<string, FileStatus>;
}
