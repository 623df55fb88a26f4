import { counted } from '../../formats/wording.js';
import { formatPath } from '../../manifest/field.js';
import { templateChanges } from '../../rules/knative/updates.js';
import type { Change } from '../../rules/rule.js';
import { revisionOf } from '../../schema/knative/layout.js';

export interface RevisionOutlook {
  sentence: string | undefined;
  /** Whether the change makes a Revision. */
  made: boolean;
  /** Empty where Knative chooses it. */
  name: string;
}

/** What a change to a Service or a Configuration does to its Revisions. */
export function revisionOutlook(change: Change): RevisionOutlook {
  const { old, object } = change;
  const template = revisionOf(object);
  const field = template.at('metadata.name');
  const name = field.string;
  if (!template.present) return { sentence: undefined, made: false, name };
  const named = name === '' ? '' : `, ${field.shown}`;
  if (!old) return { sentence: `Knative makes its first Revision${named}.`, made: true, name };
  const [first, ...others] = templateChanges(old, object, change);
  if (!first) return { sentence: 'No new Revision is made, as the template stays the same.', made: false, name };
  const path = formatPath(first.after.path);
  const cause = others.length > 0 ? `${path} and ${counted(others.length, 'other field')} change` : `${path} changes`;
  return { sentence: `Knative makes a new Revision${named}, because ${cause}.`, made: true, name };
}
