import { counted, listOf } from '../../formats/wording.js';
import { formatPath, type Field } from '../../manifest/field.js';
import { sameJson } from '../../manifest/json.js';
import { describeDifference, differences, type Difference } from '../../schema/compare.js';
import { skipsDefaults } from '../../schema/knative/defaults.js';
import { CLASS_ANNOTATION, POD_AUTOSCALER, REVISION } from '../../schema/knative/kinds.js';
import { containersOf, keepsRevisionName, revisionOf } from '../../schema/knative/layout.js';
import { changesAt, reportChanges } from '../changes.js';
import type { Change } from '../rule.js';
import { autoscaler, onRelease, service, serving } from './examples.js';
import { clusterOf, KINDS_WITH_TEMPLATE, knativeRule } from './knative-rule.js';

const LOST_DEFAULTS_SHOWN = 3;

const revision = (tag: string) =>
  serving('Revision', 'cart-00001', `spec:\n  containers:\n    - image: example.com/cart:${tag}`);

const scaling = (name: string) =>
  autoscaler(
    `spec:\n  serviceName: cart\n  scaleTargetRef:\n    apiVersion: apps/v1\n    kind: Deployment\n    name: ${name}`,
  );

export const immutableRevision = knativeRule({
  id: 'knative/immutable-revision',
  kinds: [REVISION],
  consequence: "A Revision's spec is immutable, so the sync will fail.",
  remedy: 'Keep the old value, and make the change in a Revision with a new name, or in its Service or Configuration.',
  docs: {
    summary: 'The spec of a Revision never changes.',
    why: 'A Revision is a snapshot, and only its labels and annotations may change. From 0.18 the webhook fills in no defaults on an update, while the stored Revision has them. So a manifest that leaves out the name of its container or its readiness probe is refused even if only a label changes.',
    example: { base: revision('1.0'), head: revision('1.1') },
  },
  check(change, report) {
    if (!change.old) return;
    const { authored, lost } = sortChanges(specChanges(change.old, change.object, change), change);
    reportChanges(authored, report);
    if (authored.length === 0 && lost[0]) {
      report(lost[0].after, `is left out, but ${lostDefaults(lost, change.object.get('spec'))}`, {
        remedy: 'Write the stored defaults into the manifest, or leave the Revision as it is.',
      });
    }
  },
});

export const revisionNameKept = knativeRule({
  id: 'knative/revision-name-kept',
  kinds: KINDS_WITH_TEMPLATE,
  releases: { system: 'knative', from: '0.6' },
  consequence: 'That Revision exists and is immutable, so the sync will fail.',
  remedy: 'Give the template a new name, or remove the name so that Knative numbers the Revisions.',
  docs: {
    summary: 'A template that changes gets a new name, if it has one.',
    why: "The template's name is the name of its Revision, which cannot change. From 1.9 the webhook fills in no defaults while the name is kept, although the stored template has them. So a template that leaves out the name of its container or its readiness probe is refused even if only the traffic changes.",
    example: {
      base: service({ template: 'name: cart-v1' }),
      head: service({ template: 'name: cart-v1', image: 'example.com/cart:1.1' }),
    },
  },
  check(change, report) {
    const { old, object } = change;
    if (!old || !keepsRevisionName(old, object)) return;
    const template = revisionOf(object);
    const name = template.at('metadata.name');
    const { authored, lost } = sortChanges(templateChanges(old, object, change), change);
    const [first] = authored;
    if (first) {
      const more = authored.length > 1 ? ` (and ${counted(authored.length - 1, 'more field')})` : '';
      report(name, `stays ${name.shown}, although ${formatPath(first.after.path)} ${describeDifference(first)}${more}`);
    } else if (lost.length > 0) {
      report(name, `stays ${name.shown}, but ${lostDefaults(lost, template.get('spec'))}`, {
        remedy: 'Write the stored defaults into the template, or give it a new name, or remove the name.',
      });
    }
  },
});

export const immutableAutoscaler = knativeRule({
  id: 'knative/immutable-autoscaler',
  kinds: [POD_AUTOSCALER],
  releases: { system: 'knative', to: '0.6' },
  consequence: "A PodAutoscaler's spec and class are immutable in this release, so the sync will fail.",
  remedy: 'Keep the old value, or give the PodAutoscaler a new name so that it is created afresh.',
  docs: {
    summary: 'Up to 0.6, the spec and the class of a PodAutoscaler never change.',
    why: 'Only `protocolType` is exempt. A PodAutoscaler that names no class is stored with `kpa.autoscaling.knative.dev`, so that is the only class that can be added later. With no version set, a PodAutoscaler that has `serviceName` is judged by 0.5.',
    example: { base: scaling('cart'), head: scaling('basket'), files: onRelease('0.5') },
  },
  check(change, report) {
    const changes = changesAt(change, 'spec').filter(({ after }) => after.key !== 'protocolType');
    if (change.releases.knative.atLeast('0.3')) {
      changes.push(...changesAt(change, ['metadata', 'annotations', CLASS_ANNOTATION]));
    }
    reportChanges(changes, report);
  },
});

/** How the template of a Service or a Configuration differs, after defaults. */
export function templateChanges(old: Field, object: Field, change: Change): Difference[] {
  const [before, after] = [revisionOf(old), revisionOf(object)];
  return [
    ...specChanges(before, after, change),
    ...differences(before.get('metadata'), after.get('metadata'), change.schema.shape),
  ];
}

/** Whether the manifests differ there too, and not only the defaults that go with them. */
export function isAuthored({ before, after }: Difference, { oldWritten, written }: Change): boolean {
  return !sameJson(oldWritten?.at(before.path).value, written.at(after.path).value);
}

function specChanges(old: Field, object: Field, { schema, releases }: Change): Difference[] {
  const [before, after] = [old.get('spec'), object.get('spec')];
  const changes = differences(before, after, schema.shape);
  const [oldContainer, newContainer] = [containersOf(before)[0], containersOf(after)[0]];
  if (!releases.knative.atLeast('0.7') || !oldContainer || !newContainer || oldContainer.key === newContainer.key) {
    return changes;
  }
  // To the webhook, `container` and a list of one are the same.
  const elsewhere = changes.filter((each) => !/^containers?$/.test(String(each.after.path[after.path.length])));
  return [...elsewhere, ...differences(oldContainer, newContainer, schema.shape)];
}

/** Tells what the author changed from the defaults that the webhook does not fill in again. */
function sortChanges(changes: Difference[], change: Change): { authored: Difference[]; lost: Difference[] } {
  if (!skipsDefaults(change.object, change.old, clusterOf(change))) return { authored: changes, lost: [] };
  const isLost = (each: Difference) => !each.after.present && !isAuthored(each, change);
  return { authored: changes.filter((each) => !isLost(each)), lost: changes.filter(isLost) };
}

function lostDefaults(lost: readonly Difference[], spec: Field): string {
  const named = lost.map(({ before }) => `${formatPath(before.path.slice(spec.path.length))}: ${before.shown}`);
  const rest = named.length - LOST_DEFAULTS_SHOWN;
  const shown = rest > 0 ? [...named.slice(0, LOST_DEFAULTS_SHOWN), `${rest} more`] : named;
  return `the stored spec has defaults that Knative does not fill in again on this update (${listOf(shown, 'and')})`;
}
