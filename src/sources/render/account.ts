// What is reported of a scope's builds themselves.
import { posix } from 'node:path';
import { withoutMarks } from '../../manifest/unknown.js';
import { targetOf, type Match } from '../discovery/match.js';
import { ancestorsOf, isGuessed, isLocal, restsOnDefaults, type Target } from '../discovery/target.js';
import type { Locator } from '../locate/locator.js';
import { KUSTOMIZATION_NAMES } from '../markers.js';
import type { LoadedScope, SourceFault } from '../scope.js';
import type { Build } from './build.js';
import { BrokenBuild, isFailure, NotRendered, type Failure } from './failure.js';
import type { Outcome, Workspace } from './workspace.js';

type Account = Pick<LoadedScope, 'faults' | 'skipped'>;

/** The file that stands for a scope as a whole. */
export function homeOf(workspace: Workspace, target: Target): string {
  const { build, owner } = target;
  // One ApplicationSet stands for many scopes, and so for none of them.
  const own = owner?.object.kind === 'ApplicationSet' && isLocal(target) ? buildFileOf(workspace, build) : undefined;
  const file = own ?? owner?.file;
  if (file) return file;
  const [parent] = ancestorsOf(target);
  if (parent) return homeOf(workspace, parent);
  return buildFileOf(workspace, build) ?? (build.tool === 'directory' ? build.files[0] : undefined) ?? build.directory;
}

function buildFileOf({ head, base }: Workspace, { tool, directory }: Build): string | undefined {
  const names = tool === 'helm' ? ['Chart.yaml'] : KUSTOMIZATION_NAMES;
  const files = names.map((name) => posix.join(directory, name));
  return [head, base].flatMap(({ snapshot }) => files.filter((file) => snapshot.tree.has(file)))[0];
}

export function accountOf(
  workspace: Workspace,
  match: Match,
  { before, after }: Record<'before' | 'after', Outcome>,
  locator: () => Locator,
): Account {
  const { base, head } = match;
  const target = targetOf(match);
  const skip = (reason: string): Account => ({
    faults: [],
    skipped: [{ file: homeOf(workspace, target), reason: withoutMarks(reason) }],
  });
  const words = (failure: Failure) =>
    failure instanceof BrokenBuild && failure.traits.quotesTool
      ? locator().secrets.scrub(failure.message)
      : failure.message;
  if (after instanceof NotRendered) return skip(after.message);
  if (after instanceof BrokenBuild) {
    const wasBroken = before instanceof BrokenBuild;
    if ((!base || wasBroken) && (restsOnDefaults(target) || (isGuessed(target) && after.traits.lacksInput))) {
      return skip(
        `It does not build from git alone. ${words(after)} Name it, with its values, under "scopes" in .preapply.yaml.`,
      );
    }
    if (wasBroken) return skip(`It did not build before this change either. ${words(after)}`);
    const tool = after.traits.quotesTool
      ? `${target.build.tool === 'helm' ? 'Helm' : 'Kustomize'} cannot build it: `
      : '';
    return {
      faults: [
        { rule: 'source/build-fails', severity: 'error', at: locator().failure(after), message: tool + words(after) },
      ],
      skipped: [],
    };
  }
  const faults = head ? filesAbove(workspace, head, base) : [];
  if (!isFailure(before)) return { faults, skipped: [] };
  const outcome = head ? 'Its objects are judged as new' : 'What it deletes is not known';
  return { ...skip(`${outcome}, as the base could not be rendered. ${words(before)}`), faults };
}

/** Flux lets a kustomization read any file of the repository. Other appliers do so only when told to. */
function filesAbove(
  { head: now, base: then, comparison }: Workspace,
  { build }: Target,
  base: Target | undefined,
): SourceFault[] {
  if (build.tool !== 'kustomize' || build.flux || comparison.audit) return [];
  // Where the scope did so already, its applier evidently allows it.
  if (base?.build.tool === 'kustomize' && then.kustomizations.of(base.build).some((one) => one.filesAbove.length > 0))
    return [];
  return now.kustomizations.of(build).flatMap(({ directory, file, filesAbove: references }) =>
    references.flatMap(({ field, text }) => {
      const isNew = [file, posix.join(directory, text)].some((one) => comparison.changed.has(one));
      const at = isNew ? now.snapshot.source(file).documents[0]?.locate(field.path) : undefined;
      const message = `${JSON.stringify(text)} is a file outside the directory of its kustomization.`;
      return at ? ({ rule: 'source/file-outside-root', severity: 'warning', at, message } as const) : [];
    }),
  );
}
