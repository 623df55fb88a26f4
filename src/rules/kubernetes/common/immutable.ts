import { parseQuantity } from '../../../formats/quantity.js';
import type { ReleaseRange } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import { differences, type Difference } from '../../../schema/compare.js';
import { reportChanges } from '../../changes.js';
import type { Change, Report } from '../../rule.js';

export type Update = Change & { old: Field };

/** A row of the table of fields that an update may not change. Values are compared after defaults. */
export interface ImmutableFields {
  /** Such as `apps/Deployment`. */
  kinds: readonly string[];
  /** Dotted paths. */
  paths: readonly string[];
  /**
   * - `immutable` (the default): no change at all.
   * - `set-once`: free while the live object leaves it empty.
   * - `grow-only`: a number or a quantity that may not get smaller.
   */
  mode?: 'immutable' | 'set-once' | 'grow-only';
  /** The row holds only for such updates. `text` says so in messages, as in `once the Job has started`. */
  when?: { text: string; holds(update: Update): boolean };
  /** Changed leaves under `paths` that are allowed all the same. */
  except?(difference: Difference, update: Update): boolean;
  /** Wraps the report, to move a finding to the field that the author wrote. */
  reportTo?(update: Update, report: Report): Report;
  /** Of Kubernetes. */
  releases?: ReleaseRange;
  /** Replaces the sentence that is made from the path and the mode. */
  consequence?: string;
  /** This kind's way out, as a sentence. */
  remedy: string;
  /** Makes it a warning. It completes "Whether it is refused depends on …". */
  dependsOn?: string;
}

const VERBS = { immutable: 'is immutable', 'set-once': 'cannot change once it is set', 'grow-only': 'may only grow' };

export function checkImmutable(rows: readonly ImmutableFields[], change: Change, report: Report): void {
  if (!isUpdate(change)) return;
  for (const row of rows) {
    if (!row.kinds.includes(change.id.groupKind)) continue;
    if (row.releases && !change.releases.kubernetes.within(row.releases)) continue;
    if (row.when && !row.when.holds(change)) continue;
    for (const path of row.paths) checkPath(row, path, change, row.reportTo?.(change, report) ?? report);
  }
}

export function isUpdate(change: Change): change is Update {
  return change.old !== undefined;
}

function checkPath(row: ImmutableFields, path: string, update: Update, report: Report): void {
  const { mode = 'immutable', when, remedy, dependsOn } = row;
  const [before, after] = [update.old.at(path), update.object.at(path)];
  if (mode === 'set-once' && before.empty) return;
  if (mode === 'grow-only' && !shrinks(before, after)) return;
  const changes = differences(before, after, update.schema.shape).filter((change) => !row.except?.(change, update));
  if (changes.length === 0) return;
  const outcome = dependsOn ? 'may' : 'will';
  const consequence =
    row.consequence ?? `The field ${path} ${VERBS[mode]}${when ? ` ${when.text}` : ''}, so the sync ${outcome} fail.`;
  reportChanges(changes, report, { consequence, remedy, dependsOn });
}

function shrinks(before: Field, after: Field): boolean {
  return (parseQuantity(after.value) ?? 0n) < (parseQuantity(before.value) ?? 0n);
}
