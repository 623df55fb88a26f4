import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { differences, type Difference } from '../../../schema/compare.js';
import { changesAt, reportChanges } from '../../changes.js';
import { createRule, type Report } from '../../rule.js';
import { isUpdate, type Update } from '../common/immutable.js';
import { requiredNodes } from '../pod/affinity.js';
import { APP_ARMOR_PREFIX, MIRROR } from '../pod/annotations.js';
import { examplePod, mayName } from '../pod/pod.js';

export const NEW_POD =
  'Keep the old value, give the Pod a new name, or run it from a Deployment, which replaces its pods.';

const ONE_WAY = ['activeDeadlineSeconds', 'tolerations', 'schedulingGates'];
const TOLERATION_IDENTITY = ['key', 'operator', 'value', 'effect'];

const isGated = (pod: Field) => !pod.at('spec.schedulingGates').empty;

/** Whether a leaf of a Pod's spec may change at all. `podUpdate` checks those that may change in one direction. */
export function mayChangeInPod({ before, after }: Difference, { old }: Update): boolean {
  const [, member = '', part, leaf] = after.path;
  if (member === 'containers' || member === 'initContainers') return leaf === 'image';
  if (ONE_WAY.includes(String(member))) return true;
  if (!isGated(old)) return false;
  return member === 'nodeSelector' ? !before.present : member === 'affinity' && part === 'nodeAffinity';
}

export const podUpdate = createRule({
  id: 'kubernetes/pod-update',
  kinds: ['Pod'],
  remedy: NEW_POD,
  docs: {
    summary: 'The few fields that can change in a Pod change only in the direction that is allowed.',
    why: `\`activeDeadlineSeconds\` may be set or lowered, tolerations added, and scheduling gates removed. While a Pod has
gates, its required node affinity may be narrowed. Its AppArmor and mirror annotations never change.`,
    example: {
      base: examplePod({ spec: 'activeDeadlineSeconds: 600' }).head,
      head: examplePod({ spec: 'activeDeadlineSeconds: 3600' }).head,
    },
  },
  check(change, report) {
    if (!isUpdate(change)) return;
    const [before, after] = [change.old.get('spec'), change.object.get('spec')];
    const fixed = changesAt(change, 'metadata.annotations').filter(
      ({ after: { name } }) => name === MIRROR || name.startsWith(APP_ARMOR_PREFIX),
    );
    reportChanges(fixed, report);
    checkDeadline(before.get('activeDeadlineSeconds'), after.get('activeDeadlineSeconds'), report);
    checkTolerationsKept(before.get('tolerations'), after.get('tolerations'), report);
    for (const name of after.get('schedulingGates').items.map((gate) => gate.get('name'))) {
      if (!mayName(before.get('schedulingGates'), name.string))
        report(name, `adds ${name.shown}, but gates can only be removed`);
    }
    if (isGated(change.old)) checkNarrowed(change, report);
  },
});

function checkDeadline(before: Field, after: Field, report: Report): void {
  if (before.number === undefined || (after.number ?? Infinity) <= before.number) return;
  report(after, `is ${after.shown}, but may not be raised or removed (it was ${before.shown})`);
}

function checkTolerationsKept(before: Field, after: Field, report: Report): void {
  if (holdsUnknown(before.value) || holdsUnknown(after.value)) return;
  const same = (a: Field, b: Field) => TOLERATION_IDENTITY.every((key) => a.get(key).value === b.get(key).value);
  const lost = before.items.find((old) => !after.items.some((kept) => same(old, kept)));
  if (lost) report(after, `no longer has ${lost.shown}, but tolerations can only be added`);
}

/** Terms are alternatives, so their number stays, and each may only gain requirements at its end. */
function checkNarrowed({ old, object, schema }: Update, report: Report): void {
  const termsOf = (pod: Field) => requiredNodes(pod.get('spec')).get('nodeSelectorTerms');
  const [before, after] = [termsOf(old), termsOf(object)];
  if (before.empty) return;
  if (before.items.length !== after.items.length) return report(after, 'must keep its number of terms');
  for (const oldTerm of before.items) {
    const term = after.get(oldTerm.key);
    const requirements = [...oldTerm.get('matchExpressions').items, ...oldTerm.get('matchFields').items];
    const changes =
      requirements.length === 0
        ? differences(oldTerm, term, schema.shape)
        : requirements.flatMap((kept) => differences(kept, object.at(kept.path), schema.shape));
    reportChanges(changes, report);
  }
}
