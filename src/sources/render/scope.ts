import { lazy } from '../../collections.js';
import { withoutMarks } from '../../manifest/unknown.js';
import { isAbsent } from '../discovery/absent.js';
import { isBase, targetOf, type Match } from '../discovery/match.js';
import { isSetAside, SET_ASIDE } from '../discovery/set-aside.js';
import { ancestorsOf, isGuessed, recipeOf, type Target } from '../discovery/target.js';
import { Locator } from '../locate/locator.js';
import type { LoadedScope, Scope } from '../scope.js';
import { emptyScope, sideOf } from '../side.js';
import { accountOf, homeOf } from './account.js';
import type { Built } from './build.js';
import { deliveryIn } from './delivery.js';
import { loadDirectory } from './directory.js';
import { BrokenBuild, isFailure } from './failure.js';
import { Finisher, identityOf } from './finisher.js';
import { finish } from './finish.js';
import type { Outcome, SideName, Workspace } from './workspace.js';

/** The scope of a target that the change reaches. */
export function renderedScope(workspace: Workspace, id: string, match: Match): Scope {
  const target = targetOf(match);
  const { build } = target;
  const inputs = workspace.comparison.audit ? [...workspace.head.inputsOf(build)] : touchedInputs(workspace, match);

  const scope: Scope = {
    id,
    type: build.tool === 'none' ? 'not rendered' : build.tool,
    directory: build.directory,
    why: withoutMarks(target.why),
    inputs: inputs.length > 0 ? inputs : [homeOf(workspace, target)],
    load: () => load(workspace, scope, match),
  };
  return scope;
}

/** The owners above count only where their change reaches this scope's settings. */
function touchedInputs(workspace: Workspace, { base, head }: Match): string[] {
  const targets = [head, base].filter((target) => target !== undefined);
  const isSetAlike = base && head && recipeOf(base) === recipeOf(head);
  const builds = targets
    .flatMap((target) => [target, ...(isSetAlike ? [] : ancestorsOf(target))])
    .map(({ build }) => build);
  const owners = targets.flatMap(({ owner, build, chartSources = [] }) => {
    const overrides = workspace.head.snapshot.tree
      .filesIn(build.directory)
      .filter((file) => file.includes('.argocd-source'));
    return isSetAlike || !owner?.file ? [] : [owner.file, ...overrides, ...chartSources];
  });
  return [
    ...new Set([
      ...builds.flatMap(workspace.changedInputs),
      ...owners.filter((file) => workspace.comparison.changed.has(file)),
    ]),
  ];
}

async function load(workspace: Workspace, scope: Scope, match: Match): Promise<LoadedScope> {
  const { base, head } = match;
  const locator = lazy(() => new Locator(workspace, match, scope.inputs));
  const loaded = emptyScope(scope);
  const unfit = head && whyUnfit(workspace, head, base);
  if (unfit) return { ...loaded, skipped: [{ file: homeOf(workspace, head), reason: unfit }] };

  const finisher = new Finisher(match, locator, homeOf(workspace, targetOf(match)));
  const isPlain = (target?: Target) => !target || (target.build.tool === 'directory' && !target.overriddenBy);
  const isThere = !head || !isAbsent(head, workspace.head);
  const deliveryOf = deliveryIn(workspace, match, finisher);
  if (isPlain(base) && isPlain(head) && isThere) {
    return { ...(await loadDirectory(workspace, scope, match, finisher)), scope, deliveryOf };
  }
  const [before, after] = await Promise.all([outcomeOf(workspace, 'base', base), outcomeOf(workspace, 'head', head)]);
  const account = accountOf(workspace, match, { before, after }, locator);
  if (isFailure(after) || (!head && isFailure(before))) return { ...loaded, ...account };

  const olds = (isFailure(before) ? [] : before).flatMap((built) => finisher.manifest(built, 'base') ?? []);
  const news = after.flatMap((built) => finisher.manifest(built, 'head') ?? []);
  const faults = [...account.faults, ...finisher.faults()];
  return { scope, base: sideOf(olds), head: sideOf(news), faults, skipped: account.skipped, deliveryOf };
}

/** Why its output could not be trusted, even if it built. */
function whyUnfit(workspace: Workspace, head: Target, base: Target | undefined): string | undefined {
  if (!base && isBase(head)) {
    return 'It is a base that no overlay uses, so it may be incomplete. If it is applied as it is, name it under "scopes" in .preapply.yaml.';
  }
  if (!base && isSetAside(head)) return SET_ASIDE;
  const unseen = head.build.tool === 'helm' && head.build.unseenValues;
  const changesDefaults = workspace.changedInputs(head.build).some((file) => /values[^/]*$/.test(file));
  return unseen && (!base || changesDefaults)
    ? `The release depends on ${unseen}, which only the cluster holds.`
    : undefined;
}

async function outcomeOf(workspace: Workspace, side: SideName, target: Target | undefined): Promise<Outcome> {
  if (!target) return [];
  const { build, overriddenBy = [] } = target;
  if (isAbsent(target, workspace[side]) && !isGuessed(target)) return missingPath(target);
  const [own = [], ...later] = await Promise.all([build, ...overriddenBy].map((one) => workspace.render(side, one)));
  if (isFailure(own) || later.length === 0) return own;
  const identity = (built: Built) => identityOf(finish(built.object, build).object ?? built.object);
  const overridden = new Set(later.flatMap((outcome) => (isFailure(outcome) ? [] : outcome.map(identity))));
  return own.filter((built) => !overridden.has(identity(built)));
}

function missingPath({ build, owner }: Target): BrokenBuild {
  const culprit = owner?.file === undefined ? undefined : { file: owner.file, path: owner.pathField };
  return new BrokenBuild(`The directory ${build.directory} does not exist.`, culprit);
}
