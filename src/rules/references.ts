import type { Field } from '../manifest/field.js';
import type { Change, Report } from './rule.js';

export interface Target {
  groupKind: string;
  /** The referring field's value, unless given. */
  name?: string;
  /** The referrer's namespace, unless given. */
  namespace?: string;
}

/**
 * Finds the object that a field names. One that this change deletes is an error. One that is merely not in the scope is
 * a warning, as it may live in the cluster. List the target's kind in the rule's `reads`.
 */
export function follow(reference: Field, target: Target, { scope }: Change, report: Report): Field | undefined {
  const { groupKind, name = reference.string, namespace } = target;
  if (name === '' || reference.unknown) return undefined;
  const found = scope.find(groupKind, name, namespace);
  if (found) return found;
  const kind = groupKind.slice(groupKind.indexOf('/') + 1);
  const named = `names ${kind} ${JSON.stringify(name)}`;
  if (scope.deletes(groupKind, name, namespace)) {
    report(reference, `${named}, which this change deletes`, { remedy: `Keep the ${kind}, or name another one.` });
  } else {
    report(reference, `${named}, which is not among the objects applied with it`, {
      dependsOn: `whether that ${kind} exists in the cluster`,
      remedy: `Add the ${kind} beside it, or check the name.`,
    });
  }
  return undefined;
}
