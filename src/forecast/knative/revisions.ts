import { formatPath } from '../../manifest/field.js';
import { targetsOf } from '../../rules/knative/targets.js';
import { isAuthored, templateChanges } from '../../rules/knative/updates.js';
import type { Change } from '../../rules/rule.js';
import type { Difference } from '../../schema/compare.js';
import { revisionOf } from '../../schema/knative/layout.js';

export interface RevisionOutlook {
  sentence: string;
  /** Whether another Revision becomes the latest. */
  replaced: boolean;
  /** Empty where Knative chooses it. */
  name: string;
}

/** What a change to a Service or a Configuration does to its Revisions. Undefined where it has no template. */
export function revisionOutlook(change: Change): RevisionOutlook | undefined {
  const { old, object } = change;
  const template = revisionOf(object);
  if (!template.present) return undefined;
  const name = template.at('metadata.name').string;
  const outlook = (sentence: string, replaced = false) => ({ sentence, replaced, name });
  const named = name === '' ? '' : `, ${name}`;
  if (!old) return outlook(`Knative makes its first Revision${named}.`);
  const changes = templateChanges(old, object, change);
  if (changes.length === 0) return outlook('No new Revision is made, as the template stays the same.');
  if (targetsOf(old).some((target) => target.kind === 'Revision' && target.name === name)) {
    return outlook(`The template takes the name of Revision ${name}, which works only if their specs are the same.`);
  }
  return outlook(`Knative makes a new Revision${named}, because ${causeOf(changes, change)}.`, true);
}

/** A new name, or a default that moves, mostly comes with the change that the reviewer wants to hear of. */
function causeOf(changes: readonly Difference[], change: Change): string {
  const isName = ({ after }: Difference) => after.key === 'name' && after.parent?.key === 'metadata';
  const telling = changes.filter((each) => !isName(each) && isAuthored(each, change));
  const [first, ...others] = (telling.length > 0 ? telling : changes).map(({ after }) => formatPath(after.path));
  if (others.length === 0) return `${first} changes`;
  return `${first} and ${others.length === 1 ? others[0] : `${others.length} other fields`} change`;
}
