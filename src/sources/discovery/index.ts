import { groupBy } from '../../collections.js';
import type { Config } from '../../config/config.js';
import type { Comparison } from '../../git/tree.js';
import { plainScopes } from '../plain.js';
import { renderedScope } from '../render/scope.js';
import { Workspace } from '../render/workspace.js';
import type { Scope } from '../scope.js';
import { withAbsentPathsSettled } from './absent.js';
import { leftovers } from './leftovers.js';
import { matchTargets, reconcile, type Match } from './match.js';
import { namer } from './names.js';
import { remoteReleases } from './releases.js';
import { remotesOf } from './repository.js';
import { Survey } from './survey.js';
import { recipeOf, type Target } from './target.js';

/** `mentions` are the files of the head that mention Flux or Argo CD, and `oldMentions` the changed ones of the base. */
export async function discoverScopes(
  comparison: Comparison,
  config: Config,
  mentions: readonly string[],
  oldMentions: readonly string[],
): Promise<Scope[]> {
  const { audit, changed } = comparison;
  const workspace = new Workspace(comparison, config);
  const remotes = mentions.length + oldMentions.length > 0 ? await remotesOf(comparison.root) : [];
  const baseMentions = audit ? [] : [...mentions.filter((file) => !changed.has(file)), ...oldMentions].sort();
  const [before, after] = await Promise.all([
    Survey.of(workspace, 'base', remotes, baseMentions),
    Survey.of(workspace, 'head', remotes, mentions),
  ]);
  const matched = withAbsentPathsSettled(matchTargets(before.targets, after.targets), before, after);
  const all = reconcile(matched, before, after);
  const reached = new Set(all.filter((match) => isReached(workspace, match)));

  const isPlain = (file: string) =>
    !after.takes(file) && !before.takes(file) && (comparison.head.has(file) ? after : before).mayStandAlone(file);
  const plainFiles = (audit ? comparison.head.files() : [...changed.keys()]).filter(isPlain);
  const changedMentions = mentions.filter((file) => changed.has(file));
  const releases = await remoteReleases(before, after, {
    all,
    reached,
    mentions: changedMentions,
    plainFiles,
    isPlain,
  });

  const matches = distinct([...reached, ...releases.filter((match) => isReached(workspace, match))]);
  const idOf = namer([...all, ...releases]);
  return [
    ...matches.map((match) => renderedScope(workspace, idOf(match), match)),
    ...plainScopes(comparison, plainFiles, isPlain),
    ...leftovers(workspace, after, matches),
  ];
}

function isReached(workspace: Workspace, { base, head }: Match): boolean {
  if (!base || !head || recipeOf(base) !== recipeOf(head)) return true;
  return [head.build, ...(head.overriddenBy ?? [])].some((build) => workspace.changedInputs(build).length > 0);
}

/** Several clusters often apply one directory in the same way. */
function distinct(matches: readonly Match[]): Match[] {
  const account = (target?: Target) => target && [target.name, recipeOf(target), target.policy];
  const groups = groupBy(matches, ({ base, head }) => JSON.stringify([account(base), account(head)]));
  return [...groups.values()].flatMap((same) => same.slice(0, 1));
}
