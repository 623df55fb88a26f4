// An owner's path may be missing because it is wrong, or because it lies in another repository or branch.
import type { Files } from '../render/files.js';
import type { Match } from './match.js';
import type { Survey } from './survey.js';
import { isLocal, type Target } from './target.js';

/** A missing path counts as a fault only if its source is known to hold other paths of this repository. */
export function withAbsentPathsSettled(matches: readonly Match[], before: Survey, after: Survey): Match[] {
  const ownSources = new Set(
    [before, after].flatMap((survey) =>
      survey.targets.filter((one) => isLocal(one) && !isAbsent(one, survey.files)).map(({ owner }) => owner?.source),
    ),
  );
  const settled = (target: Target | undefined, survey: Survey) =>
    target?.owner && isAbsent(target, survey.files) && !ownSources.has(target.owner.source)
      ? elsewhere(target)
      : target;
  return matches.flatMap(({ base, head }): Match | [] => {
    // Nothing was applied from a path that the base lacks.
    if (base && isAbsent(base, before.files) && !(head && isAbsent(head, after.files))) return head ? { head } : [];
    return { base: settled(base, before), head: settled(head, after) };
  });
}

export function isAbsent(target: Target, { snapshot }: Files): boolean {
  return isLocal(target) && !snapshot.isDirectory(target.build.directory);
}

function elsewhere(target: Target): Target {
  const reason = `This repository has no directory ${target.build.directory}, so it is taken to be another's.`;
  return {
    ...target,
    build: { tool: 'none', directory: '', reason, settings: { build: JSON.stringify(target.build) } },
  };
}
