import { parseDuration } from '../../formats/go.js';
import { listOf } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { annotation } from '../../rules/knative/annotation-values.js';
import { targetsOf, type Target } from '../../rules/knative/targets.js';
import type { Change } from '../../rules/rule.js';
import type { RevisionOutlook } from './revisions.js';

/** The split before and after, and the Revisions that the Route takes up or lets go. */
export function describeTraffic({ old, object }: Change): string[] {
  const after = targetsOf(object);
  if (after.length === 0) return [];
  if (!old) return [`Traffic goes ${splitOf(after)}.`];
  const before = targetsOf(old);
  if (splitOf(before) === splitOf(after)) return [];
  const moves = [describeMove('takes up', after, before), describeMove('lets go of', before, after)].flat();
  return [
    before.length > 0
      ? `Traffic was ${splitOf(before)}. It will be ${splitOf(after)}.`
      : `Traffic goes ${splitOf(after)}.`,
    ...(moves.length > 0 ? [`The Route ${moves.join(', and ')}.`] : []),
  ];
}

/** What a Service's new Revision gets, which is nothing where all traffic is pinned to others. */
export function describeShare({ object, releases }: Change, { name }: RevisionOutlook): string[] {
  const own = targetsOf(object).filter((target) => target.kind === 'Configuration' || target.name === name);
  if (own.some(({ percent }) => percent === undefined)) return [];
  const share = own.reduce((sum, { percent = 0 }) => sum + percent, 0);
  if (share === 0)
    return [`It gets no share of the traffic${own.some(({ tag }) => tag) ? ', but is reached by its tag' : ''}.`];
  const duration = annotation(
    object.at('metadata.annotations'),
    'serving.knative.dev',
    'rollout-duration',
    releases.knative,
  );
  const gradual =
    releases.knative.atLeast('0.21') &&
    own.some(({ kind }) => kind === 'Configuration') &&
    parseDuration(duration.string);
  return [`Once it is ready it gets ${share}% of the traffic${gradual ? `, in steps over ${duration.string}` : ''}.`];
}

export function describeRelease(route: Field): string[] {
  return describeMove('lets go of', targetsOf(route), []).map(
    (move) => `Its host names stop answering, and it ${move}.`,
  );
}

function describeMove(verb: string, targets: readonly Target[], others: readonly Target[]): string[] {
  const known = new Set(others.map(nameOf));
  const names = [...new Set(targets.map(nameOf))].filter((name) => !known.has(name));
  return names.length > 0 ? [`${verb} ${listOf(names, 'and')}`] : [];
}

function splitOf(targets: readonly Target[]): string {
  const shareOf = (target: Target) => {
    const share = target.percent === undefined ? 'an unknown share' : `${target.percent}%`;
    return `${share} to ${nameOf(target)}${target.tag ? ` (tag ${target.tag})` : ''}`;
  };
  // The order of the targets means nothing, so it must not show as a change.
  const sorted = targets.toSorted(
    (a, b) => (b.percent ?? 0) - (a.percent ?? 0) || shareOf(a).localeCompare(shareOf(b), 'en'),
  );
  return listOf(sorted.map(shareOf), 'and');
}

function nameOf({ field, kind, name }: Target): string {
  if (kind === 'Revision') return name;
  return field.key === 'configurationName' ? `the latest Revision of ${name}` : 'the latest Revision';
}
