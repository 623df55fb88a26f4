import { groupBy } from '../collections.js';
import type { Config } from '../config/config.js';
import { directoryOf } from '../git/listed-tree.js';
import type { Comparison } from '../git/tree.js';
import { isYamlOrJson } from '../manifest/source-file.js';
import { directoryScope } from './directory.js';
import type { Scope } from './scope.js';

/** The scopes that the change reaches, or all of them in an audit. */
export const findScopes: (comparison: Comparison, config: Config) => Promise<Scope[]> = (comparison) => {
  const touched = (comparison.audit ? comparison.head.files() : [...comparison.changed.keys()]).filter(isYamlOrJson);
  const scopes = [...groupBy(touched, directoryOf)].map(([directory, files]) =>
    directoryScope(comparison, {
      id: directory || '.',
      directory,
      why: 'a directory of manifests',
      touched: files,
      members: () => comparison.head.filesIn(directory).filter(isYamlOrJson),
    }),
  );
  return Promise.resolve(scopes);
};
