// Objects that the change leaves alone, but that may break because of it.
import type { Comparison } from '../git/tree.js';
import { Field } from '../manifest/field.js';
import { sameJson } from '../manifest/json.js';
import type { Manifest } from '../manifest/manifest.js';
import type { Rule } from '../rules/rule.js';
import type { Pair } from '../sources/pair.js';
import { manifestsIn } from '../sources/read-manifests.js';
import type { LoadedScope } from '../sources/scope.js';
import type { Hearing, Judge } from './judge.js';
import { matcherOf, type Problem } from './problem.js';
import type { Rulebook } from './rulebook.js';

export interface Bystander {
  manifest: Manifest;
  rules: readonly Rule[];
}

/** The unchanged objects of a scope that have a rule which reads something that changed. */
export async function referrersOf(
  scope: LoadedScope,
  changed: readonly Pair[],
  rulebook: Rulebook,
): Promise<Bystander[]> {
  const reached = rulebook.rules.filter(({ reads }) =>
    reads?.some((read) => changed.some((pair) => affects(pair, read))),
  );
  const judged = new Set(changed.map(({ after }) => after));
  const bystanders: Bystander[] = [];
  for (const groupKind of new Set(reached.flatMap(({ kinds }) => (kinds === '*' ? [] : kinds)))) {
    for (const manifest of scope.head.ofKind(groupKind).filter((one) => !judged.has(one))) {
      bystanders.push({
        manifest,
        rules: (await rulebook.forKind(groupKind)).filter((rule) => reached.includes(rule)),
      });
    }
  }
  return bystanders;
}

function affects({ before, after }: Pair, read: NonNullable<Rule['reads']>[number]): boolean {
  const { groupKind } = (after ?? before)!.id;
  if (typeof read === 'string') return read === groupKind;
  if (read.kind !== groupKind || !before) return false;
  return (
    !after ||
    read.fields.some(
      (path) => !sameJson(new Field(before.object).at(path).value, new Field(after.object).at(path).value),
    )
  );
}

/** What is wrong with an unchanged object at the head that was not on the base. */
export async function newProblems(
  judge: Judge,
  { manifest, rules }: Bystander,
  scope: LoadedScope,
  deleted: readonly Manifest[],
): Promise<Problem[]> {
  const delivery = scope.deliveryOf(manifest, manifest);
  if (delivery.instead?.action === 'never-applied') return [];
  const hearing: Hearing = { manifest, scope, side: 'head', delivery, deleted, rules };
  const problems = (await judge.hear(hearing))?.problems ?? [];
  if (problems.length === 0) return [];
  const wasThere = matcherOf((await judge.hear({ ...hearing, side: 'base', deleted: [] }))?.problems ?? []);
  return problems.filter((problem) => !wasThere(problem));
}

/** The objects of a changed CRD's kind that stand in its scope, or in unchanged plain files anywhere. */
export async function instancesOf(
  definition: Manifest,
  scope: LoadedScope,
  { head, changed }: Comparison,
): Promise<Manifest[]> {
  const spec = new Field(definition.object).get('spec');
  const group = spec.get('group').string;
  const groupKind = `${group}/${spec.at('names.kind').string}`;
  const inScope = scope.head.ofKind(groupKind);
  const files = (await head.search([`${group}/`])).filter(
    (file) => !changed.has(file) && !inScope.some((one) => one.file === file),
  );
  return [...inScope, ...manifestsIn(head, files).filter(({ id }) => id.groupKind === groupKind)];
}
