// Severity is settled here, once, after the rules.
import { counter, groupBy } from '../collections.js';
import { listOf } from '../formats/wording.js';
import type { Delivery } from '../sources/scope.js';
import { isError, keyOf, lowered, matcherOf, type Problem } from './problem.js';
import type { Trial } from './trial.js';

export const ALREADY_ON_BASE = 'The base has the same fault, so this change does not answer for it.';

/** Where the way of applying or the release is not known, it is an error only if every one of them refuses. */
export function agreeOn(trials: readonly Trial[]): Problem[] {
  if (trials.length === 1) return trials[0]!.problems;
  const sightings = trials.flatMap(({ problems, label }) => {
    const timesSeen = counter();
    return problems.map((problem) => {
      const key = keyOf(problem);
      return { problem, label, key: `${key} ${timesSeen(key)}` };
    });
  });
  const groups = [...groupBy(sightings, ({ key }) => key).values()].map((group) => {
    const refusals = group.filter(({ problem }) => isError(problem));
    return { problem: (refusals[0] ?? group[0]!).problem, refusers: refusals.map(({ label }) => label) };
  });
  const allRefuse = trials.every(({ problems }) => problems.some(isError));
  const forOneReason = groups.some(({ refusers }) => refusers.length === trials.length);
  return groups.map(({ problem, refusers }) => {
    if (!isError(problem) || refusers.length === trials.length || (allRefuse && !forOneReason)) return problem;
    const who = listOf([...new Set(refusers)], 'and');
    return lowered(
      problem,
      `Only ${who} refuses it; set "apply" and "versions" in .preapply.yaml for an exact verdict.`,
    );
  });
}

export interface History {
  /** What the head would raise as a new object. */
  ifCreated: readonly Problem[];
  /** What the base raises as a new object. */
  onBase: readonly Problem[];
  versionChanged: boolean;
}

/** Weighs the problems of an object that the base has too. */
export function weighUpdate(problems: readonly Problem[], history: History, delivery: Delivery): Problem[] {
  const arisesOnCreate = matcherOf(history.ifCreated);
  const baseErrors = history.onBase.filter(isError);
  const isOnBase = matcherOf(baseErrors);
  const stillRefused = matcherOf(history.ifCreated);
  const mendsBase = !baseErrors.every(stillRefused);
  const { instead } = delivery;
  return problems.map((original) => {
    const problem = { ...original, aboutUpdate: !arisesOnCreate(original) };
    if (!isError(problem)) return problem;
    if (instead?.action === 'never-updated')
      return lowered(problem, `Because of ${instead.by}, it is not applied while the object exists.`);
    if (!problem.aboutUpdate) return isOnBase(problem) ? lowered(problem, ALREADY_ON_BASE) : problem;
    if (problem.rule.id.startsWith('custom/')) return problem;
    if (recreates(delivery)) {
      const consequence = `It cannot be changed in place, so the object is deleted and created again, because of ${instead?.by}.`;
      return { ...lowered(problem, consequence), forcesRecreation: true };
    }
    if (mendsBase)
      return lowered(
        problem,
        'It is refused if the base was ever applied, but the base has a fault that this change mends.',
      );
    if (history.versionChanged)
      return lowered(problem, 'Whether it is refused depends on how the server converts between the two API versions.');
    return problem;
  });
}

export function recreates({ instead }: Delivery): boolean {
  return instead?.action === 'recreated-if-refused' || instead?.action === 'recreated-always';
}
