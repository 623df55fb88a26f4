import { groupBy } from '../../collections.js';
import type { Config } from '../../config/config.js';
import { Git, GitMissingError } from '../../git/git.js';
import type { Comparison } from '../../git/tree.js';
import { withoutMarks } from '../../manifest/unknown.js';
import { plainScopes } from '../plain.js';
import { renderedScope } from '../render/scope.js';
import { Workspace } from '../render/workspace.js';
import type { Scope } from '../scope.js';
import { leftovers } from './leftovers.js';
import { matchTargets, reconcile, type Match } from './match.js';
import { Survey } from './survey.js';
import { ancestorsOf, recipeOf, type Target } from './target.js';

/** `mentions` are the files of the head that mention Flux or Argo CD, and `oldMentions` the changed ones of the base. */
export async function discoverScopes(
  comparison: Comparison,
  config: Config,
  mentions: readonly string[],
  oldMentions: readonly string[],
): Promise<Scope[]> {
  const { audit, changed } = comparison;
  const workspace = new Workspace(comparison, config);
  const remotes = mentions.length + oldMentions.length > 0 ? await remotesOf(comparison) : [];
  const baseMentions = audit ? [] : [...mentions.filter((file) => !changed.has(file)), ...oldMentions].sort();
  const [before, after] = await Promise.all([
    Survey.of(workspace, 'base', remotes, baseMentions),
    Survey.of(workspace, 'head', remotes, mentions),
  ]);
  const isReached = ({ base, head }: Match) =>
    !base ||
    !head ||
    recipeOf(base) !== recipeOf(head) ||
    [head.build, ...(head.overriddenBy ?? [])].some((build) => workspace.changedInputs(build).length > 0);

  const olds = before.targets.filter((target) => isPresent(target, before));
  const all = reconcile(matchTargets(olds, after.targets), before, after).filter(
    // A path that was never there is most likely in another repository.
    ({ base, head }) => !head || isPresent(head, after) || (base && head.owner),
  );
  const reached = all.filter(isReached);

  const isPlain = (file: string) => !after.takes(file) && !before.takes(file);
  const touched = (audit ? comparison.head.files() : [...changed.keys()]).filter(isPlain);
  const isJudged = (file: string) => !(comparison.head.has(file) ? after : before).passedOverBy(file);
  const releasesOf = async (survey: Survey, side: 'base' | 'head') => {
    const holders = [
      ...reached.flatMap((match) => match[side] ?? []),
      ...survey.layout.plainTargets(touched.filter(isJudged)),
    ];
    return (await Promise.all(holders.map((holder) => survey.owners.remoteReleases(holder)))).flat();
  };
  const releases = matchTargets(...(await Promise.all([releasesOf(before, 'base'), releasesOf(after, 'head')])));

  const matches = distinct([...reached, ...releases.filter(isReached)]);
  const idOf = namer([...all, ...releases]);
  return [
    ...matches.map((match) => renderedScope(workspace, idOf(match), match)),
    ...plainScopes(comparison, touched.filter(isJudged), (file) => isPlain(file) && isJudged(file)),
    ...leftovers(workspace, after, matches),
  ];
}

async function remotesOf({ root }: Comparison): Promise<string[]> {
  try {
    const { stdout } = await new Git(root).attempt('config', '--local', '--get-regexp', '^remote\\..*\\.url$');
    return stdout.split('\n').flatMap((line) => line.split(' ')[1] ?? []);
  } catch (error) {
    if (error instanceof GitMissingError) return [];
    throw error;
  }
}

function isPresent({ build }: Target, { files }: Survey): boolean {
  return (
    build.tool === 'none' ||
    (build.tool === 'helm' && build.remote !== undefined) ||
    files.snapshot.isDirectory(build.directory)
  );
}

/** Several clusters often apply one directory in the same way. */
function distinct(matches: readonly Match[]): Match[] {
  const account = (target?: Target) => target && [target.name, recipeOf(target), target.policy];
  return [...groupBy(matches, ({ base, head }) => JSON.stringify([account(base), account(head)])).values()].flatMap(
    (same) => same.slice(0, 1),
  );
}

/** Owners of one name, in several clusters, are told apart by the scope that they start from. */
function namer(all: readonly Match[]): (match: Match) => string {
  const targetOf = ({ base, head }: Match) => (head ?? base)!;
  const namesakes = groupBy(all, (match) => targetOf(match).name);
  const given = new Map<string, number>();
  return (match) => {
    const target = targetOf(match);
    const top = ancestorsOf(target).at(-1) ?? target;
    const isShared = (namesakes.get(target.name)?.length ?? 0) > 1 && target.owner;
    const id = withoutMarks(isShared ? `${target.name} (${top.owner ? top.build.directory : top.name})` : target.name);
    const count = (given.get(id) ?? 0) + 1;
    given.set(id, count);
    return count > 1 ? `${id} #${count}` : id;
  };
}
