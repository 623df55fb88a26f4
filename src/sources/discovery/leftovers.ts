import { groupBy } from '../../collections.js';
import { directoryOf } from '../../git/listed-tree.js';
import { looksLikeManifest } from '../../manifest/recognise.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import type { Workspace } from '../render/workspace.js';
import type { Scope } from '../scope.js';
import { emptyScope } from '../side.js';
import type { Match } from './match.js';
import { SET_ASIDE } from './set-aside.js';
import type { Survey } from './survey.js';

/** Lists the touched files that could hold objects but end up in no scope, so that none passes in silence. */
export function leftovers({ comparison, head }: Workspace, survey: Survey, reached: readonly Match[]): Scope[] {
  const used = new Set(reached.flatMap((match) => (match.head ? head.inputsOf(match.head.build) : [])));
  const touched = comparison.audit ? comparison.head.files() : [...comparison.changed.keys()];
  const unused = touched.filter((file) => isYamlOrJson(file) && !used.has(file) && comparison.head.has(file));
  const environments = new Set(survey.layout.charts().flatMap((chart) => chart.environments));
  const reasonFor = (file: string) => {
    if (environments.has(file))
      return 'No release that was found uses these values. Name one under "scopes" in .preapply.yaml.';
    const isTaken = survey.takes(file);
    if ((!isTaken && survey.mayStandAlone(file)) || !looksLikeManifest(head.snapshot.text(file))) return undefined;
    if (isTaken)
      return 'It is part of a component, base or chart that no scope uses. Name one under "scopes" in .preapply.yaml.';
    const passedOverBy = survey.passedOverBy(file);
    return passedOverBy ? `${passedOverBy} leaves it out, and nothing else that was found applies it.` : SET_ASIDE;
  };
  const skipped = unused.flatMap((file) => {
    const reason = reasonFor(file);
    return reason === undefined ? [] : { file, reason };
  });
  return [...groupBy(skipped, ({ file }) => directoryOf(file))].map(([directory, notes]) => {
    const scope: Scope = {
      id: `${directory || '.'} (unused)`,
      type: 'directory',
      directory,
      why: 'files that nothing applies',
      inputs: notes.map(({ file }) => file),
      load: () => Promise.resolve({ ...emptyScope(scope), skipped: notes }),
    };
    return scope;
  });
}
