import { firstFew } from '../../formats/first-few.js';
import { formatPath, type FieldPath } from '../../manifest/field.js';
import { changesAt } from '../../rules/changes.js';
import type { Change } from '../../rules/rule.js';
import { describeDifference, type Difference } from '../../schema/compare.js';

/** What this update changes in a pod template, after defaults. Any of it makes new pods. */
export function templateChanges(change: Change, path: string | FieldPath = 'spec.template'): Difference[] {
  const changes = changesAt(change, path);
  // The server mirrors serviceAccountName into its old name, which is no second change.
  const mirrored = changes.some(({ after }) => after.key === 'serviceAccountName');
  return mirrored ? changes.filter(({ after }) => after.key !== 'serviceAccount') : changes;
}

/**
 * Completes "… because": `spec.template.spec.containers[0].image changes from "a:1" to "a:2"`, or for several,
 * `a, b, c and 2 more fields change`.
 */
export function describeCause(changes: readonly Difference[]): string {
  const paths = changes.map(({ after }) => formatPath(after.path));
  const [only] = changes;
  if (only && changes.length === 1) return `${paths[0]} ${describeDifference(only)}`;
  return `${firstFew(paths, 'more field')} change`;
}
