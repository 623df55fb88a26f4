import type { Config } from '../config/config.js';
import { pathMatcher } from '../config/globs.js';
import { repositoryPath } from '../config/load.js';
import { CannotRunError } from '../errors.js';
import { isUnder } from '../git/listed-tree.js';
import type { Comparison } from '../git/tree.js';
import type { CheckOptions } from '../options.js';
import type { Scope } from '../sources/scope.js';

/** What the user asked to have checked, by `paths` and `ignore`. */
export interface Selection {
  wantsScope(scope: Scope): boolean;
  wantsFile(file: string, scope: Scope): boolean;
  ignores(file: string): boolean;
}

export async function select(comparison: Comparison, config: Config, options: CheckOptions): Promise<Selection> {
  const ignores = await pathMatcher(config.ignore);
  const roots = (options.paths ?? []).map((path) => rootOf(path, comparison, options));
  const named = (file: string) => roots.length === 0 || roots.some((root) => isUnder(file, root));
  return {
    ignores,
    wantsScope: (scope) =>
      !(scope.directory && ignores(scope.directory)) && (named(scope.directory) || scope.inputs.some(named)),
    // A rendered object comes from many files, so its scope is checked whole.
    wantsFile: (file, scope) => !ignores(file) && (scope.type !== 'directory' || named(file)),
  };
}

function rootOf(path: string, comparison: Comparison, options: CheckOptions): string {
  const root = repositoryPath(comparison, options, path);
  if (root === '..' || root.startsWith('../')) {
    throw new CannotRunError(`${path} lies outside ${comparison.root}; run the check from there instead.`);
  }
  const holds = (tree: Comparison['head']) => tree.has(root) || tree.filesUnder(root).length > 0;
  if (root === '' || holds(comparison.head) || holds(comparison.base)) return root;
  throw new CannotRunError(`${path} names no file on either side, or only ones that git ignores; check the path.`);
}
