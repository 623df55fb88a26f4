import type { Config } from '../config/config.js';
import { scan } from '../git/listed-tree.js';
import type { Comparison } from '../git/tree.js';
import { isChartFile, isKustomizationFile, OWNER_TEXTS } from './markers.js';
import { plainScopes } from './plain.js';
import type { Scope } from './scope.js';
import { mayBeSubstituted } from './substitution.js';

/** The scopes that the change reaches, or all of them in an audit. */
export async function findScopes(comparison: Comparison, config: Config): Promise<Scope[]> {
  const { audit, base, head } = comparison;
  const changed = [...comparison.changed.keys()];
  if (!audit && changed.length === 0) return [];

  const searching = head.search(OWNER_TEXTS);
  const oldMentions = scan(base, changed, OWNER_TEXTS);
  const isBuildFile = (file: string) => isKustomizationFile(file) || isChartFile(file);
  const hasBuilds = config.scopes.length > 0 || head.files().some(isBuildFile) || changed.some(isBuildFile);
  const mentions = await searching;
  if (!hasBuilds && mentions.length + oldMentions.length === 0)
    return plainScopes(comparison, audit ? head.files() : changed, () => true, await mayBeSubstituted(comparison));

  const { discoverScopes } = await import('./discovery/index.js');
  return discoverScopes(comparison, config, mentions, oldMentions);
}
