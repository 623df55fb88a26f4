import type { Config } from './config/config.js';
import { loadConfig } from './config/load.js';
import { notesOnReleases } from './formats/release.js';
import type { Comparison } from './git/tree.js';
import type { CheckOptions } from './options.js';
import { createCatalog } from './schema/catalog.js';
import { findScopes } from './sources/index.js';
import { Examiner } from './verdict/examiner.js';
import { Judge } from './verdict/judge.js';
import { pairScopes } from './verdict/pairing.js';
import type { CheckResult } from './verdict/result.js';
import { Rulebook } from './verdict/rulebook.js';
import { select } from './verdict/selection.js';
import { scopesOfShard } from './verdict/shard.js';
import { conclude } from './verdict/tally.js';

export function configOf(comparison: Comparison, options: CheckOptions): Promise<Config> {
  return loadConfig(comparison, options, (config) => Rulebook.load(config));
}

/** From the two trees to the verdict. */
export async function checkComparison(
  comparison: Comparison,
  config: Config,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const rulebook = await Rulebook.load(config);
  const selection = await select(comparison, config, options);
  const judge = new Judge(config, createCatalog({ comparison, config }), rulebook);
  const examiner = new Examiner(comparison, config, rulebook, judge, selection);

  const reached = await findScopes(comparison, config);
  const wanted = reached.filter((scope) => selection.wantsScope(scope));
  const own = new Set(options.shard ? scopesOfShard(wanted, options.shard, comparison) : wanted);
  const others = reached.filter((scope) => !own.has(scope));

  let done = 0;
  for await (const { scope, pairs } of pairScopes([...own], others, judge, comparison.audit)) {
    await examiner.examine(scope, pairs);
    options.onProgress?.(++done, own.size);
  }
  const policy = { failOn: options.failOn ?? config.failOn, strict: options.strict ?? config.strict };
  return conclude([examiner.tally], policy, notesOnReleases(config.versions));
}
