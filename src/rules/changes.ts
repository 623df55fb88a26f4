import type { Field, FieldPath } from '../manifest/field.js';
import { describeDifference, differences, type Difference } from '../schema/compare.js';
import type { Change, Details, Report } from './rule.js';

/** The leaves under a path that this update changes, after defaults. None on a create. */
export function changesAt({ old, object, schema }: Change, path: string | FieldPath): Difference[] {
  return old ? differences(old.at(path), object.at(path), schema.shape) : [];
}

/** Reports each changed leaf with its old and new value, and offers the old one back. */
export function reportChanges(changes: readonly Difference[], report: Report, details?: Details): void {
  for (const change of changes) {
    report(change.after, describeDifference(change), { fix: restoring(change.before), ...details });
  }
}

function restoring({ value, secret }: Field): Details['fix'] {
  return value === undefined || typeof value === 'object' || secret ? undefined : { restore: value };
}
