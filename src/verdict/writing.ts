// Faults in how objects are written down, which no server gets to see.
import { Field } from '../manifest/field.js';
import type { Manifest } from '../manifest/manifest.js';
import { duplicateKey, duplicateObject } from '../rules/source/yaml.js';
import type { Pair } from '../sources/pair.js';
import type { Delivery, Side, SourceFault } from '../sources/scope.js';
import { lowered, matcherOf, problemOf, type Problem } from './problem.js';
import { ALREADY_ON_BASE } from './severity.js';

const REFUSED = 'The tool that applies the file refuses that, so the sync will fail.';

export function duplicateKeys(before: Manifest | undefined, after: Manifest, delivery: Delivery): Problem[] {
  if (!after.duplicateKeys?.length) return [];
  const problemsOf = ({ object, duplicateKeys = [] }: Manifest) =>
    duplicateKeys.map((path) => problemOf(duplicateKey, new Field(object).at(path), 'is written twice'));
  const isOnBase = matcherOf(before ? problemsOf(before) : []);
  return problemsOf(after).map((problem) =>
    delivery.refusesDuplicateKeys && !isOnBase(problem)
      ? { ...problem, severity: 'error', consequence: REFUSED }
      : problem,
  );
}

/** An owner that refuses duplicate keys reads files through Kustomize, whose parser takes more than kubectl's. */
export function parserFault({ scope, before }: Pair, after: Manifest, delivery: Delivery): SourceFault | undefined {
  const refusal = after.kubectlRefusal;
  if (!refusal || scope.scope.type !== 'directory' || delivery.refusesDuplicateKeys) return undefined;
  const message = `The file does not parse for kubectl: ${refusal.reason}.`;
  return {
    rule: 'yaml/syntax',
    severity: 'error',
    at: refusal.at,
    message,
    onBase: before?.kubectlRefusal?.reason === refusal.reason,
  };
}

/** Reports an object that its scope already has. Of two that the change touches, the second is reported. */
export function duplicateObjects({ scope, before, movedFrom }: Pair, after: Manifest): Problem[] {
  const { groupKind, namespace, name } = after.id;
  const copiesIn = (side: Side) => side.ofKind(groupKind, name).filter(({ id }) => id.namespace === namespace);
  const isNewHere = !before || movedFrom !== undefined;
  // Looking among the untouched files is spared where the object was here before.
  const touched = scope.head.touchedOfKind(groupKind, name);
  if (name === '' || (!isNewHere && touched.length < 2)) return [];
  const copies = copiesIn(scope.head);
  // The untouched copies come last.
  const first = touched.includes(copies.at(-1)!) ? copies[0] : copies.at(-1);
  if (copies.length < 2 || !first || first === after) return [];
  const where = first.file === after.file ? 'earlier in this file' : `in ${first.file}`;
  const problem = problemOf(
    duplicateObject,
    new Field(after.object).at('metadata.name'),
    `is also the name of a ${after.id.kind} ${where}`,
  );
  return [copiesIn((movedFrom ?? scope).base).length >= copies.length ? lowered(problem, ALREADY_ON_BASE) : problem];
}
