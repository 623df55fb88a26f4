import type { Config } from './config/config.js';
import { loadConfig } from './config/load.js';
import { notesOnReleases } from './formats/release.js';
import { compare } from './git/compare.js';
import type { Comparison } from './git/tree.js';
import type { CheckOptions } from './options.js';
import { createCatalog } from './schema/catalog.js';
import { findScopes } from './sources/index.js';
import type { Scope } from './sources/scope.js';
import { shareAudit, threadsFor } from './threads/pool.js';
import { Examiner } from './verdict/examiner.js';
import { Judge } from './verdict/judge.js';
import { pairScopes } from './verdict/pairing.js';
import type { CheckResult } from './verdict/result.js';
import { Rulebook } from './verdict/rulebook.js';
import { select } from './verdict/selection.js';
import { scopesOfShard } from './verdict/shard.js';
import { conclude } from './verdict/tally.js';

export async function configOf(comparison: Comparison, options: CheckOptions): Promise<Config> {
  // An audit has no base of its own, but may still be asked to take its configuration from one.
  const trusted = options.all && options.configFromBase ? await compare({ ...options, all: false }) : comparison;
  return loadConfig(trusted, options, (config) => Rulebook.load(config));
}

/** From the two trees to the verdict. */
export async function checkComparison(
  comparison: Comparison,
  config: Config,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const { scopes, examine } = await prepare(comparison, config, options);
  const tallies =
    comparison.audit && threadsFor(scopes) > 1
      ? await shareAudit(scopes, options, examine)
      : [await examine(scopes, (done) => options.onProgress?.(done, scopes.length))];
  const policy = { failOn: options.failOn ?? config.failOn, strict: options.strict ?? config.strict };
  return conclude(tallies, policy, notesOnReleases(config.versions));
}

/** The scopes that this run answers for, and the way to examine them. */
export async function prepare(comparison: Comparison, config: Config, options: CheckOptions) {
  const rulebook = await Rulebook.load(config);
  const selection = await select(comparison, config, options);
  const judge = new Judge(config, createCatalog({ comparison, config }), rulebook);

  const reached = await findScopes(comparison, config);
  const wanted = reached.filter((scope) => selection.wantsScope(scope));
  const own = new Set(options.shard ? scopesOfShard(wanted, options.shard, comparison) : wanted);
  const others = reached.filter((scope) => !own.has(scope));

  const examine = async (scopes: Iterable<Scope>, onScope?: (done: number) => void) => {
    const examiner = new Examiner(comparison, config, rulebook, judge, selection);
    let done = 0;
    for await (const { scope, pairs } of pairScopes(scopes, others, judge, comparison.audit)) {
      await examiner.examine(scope, pairs);
      onScope?.(++done);
    }
    return examiner.tally;
  };
  return { scopes: [...own], examine };
}
