import { dns1035Label, qualifiedName } from '../../formats/names.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import { ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import { modeOf } from '../../schema/knative/layout.js';
import { atMostOne, exactlyOne, forbidden, hasFormat, inRange, required, unique } from '../expect.js';
import type { Report } from '../rule.js';
import { service } from './examples.js';
import { knativeRule } from './knative-rule.js';

export const traffic = knativeRule({
  id: 'knative/traffic',
  kinds: [SERVICE, ROUTE],
  remedy: 'Correct the traffic target.',
  docs: {
    summary: 'Traffic adds up to 100 percent, and each target names one thing.',
    why: "A Route's target names a Revision or a Configuration. A Service's target names a Revision, or else follows the latest one, and `latestRevision` must agree with that. Tags become host names, so each is a unique DNS label. A target without `percent` gets none. A Service without `traffic` sends it all to the latest Revision.",
    example: {
      head: service({ traffic: '- revisionName: cart-00001\n  percent: 90\n- latestRevision: true\n  percent: 20' }),
    },
  },
  check({ id, object, releases: { knative: release } }, report) {
    const inService = id.groupKind === SERVICE;
    const list = object.at('spec.traffic');
    if ((inService && (modeOf(object) || !list.present)) || !required(list, report)) return;
    for (const target of list.items) checkTarget(target, inService, report, release);
    const tags = list.items.map(tagOf);
    if (id.version !== 'v1alpha1' && release.atLeast('0.15'))
      for (const tag of tags) hasFormat(tag, report, dns1035Label);
    unique(release.atLeast('0.4') ? tags : tags.filter(isFirstForItsTarget), report);
    const percents = list.items.map((target) => target.get('percent'));
    const sum = percents.reduce((total, percent) => total + (percent.number ?? 0), 0);
    if (sum !== 100 && !percents.some(({ unknown }) => unknown)) {
      report(list, `adds up to ${sum} percent, but must add up to 100`, { remedy: 'Correct the percentages.' });
    }
  },
});

/** v1alpha1 first called it `name`. */
export function tagOf(target: Field): Field {
  return target.get('name').present ? target.get('name') : target.get('tag');
}

function checkTarget(target: Field, inService: boolean, report: Report, release: Release): void {
  const [revision, configuration] = [target.get('revisionName'), target.get('configurationName')];
  if (inService) forbidden(configuration, report, 'in a Service, which has a Configuration of its own');
  else if (exactlyOne(target, report, ['revisionName', 'configurationName']))
    hasFormat(configuration, report, qualifiedName);
  hasFormat(revision, report, qualifiedName);
  inRange(target.get('percent'), report, 0, 100);
  atMostOne(target, report, ['name', 'tag']);
  if (release.atLeast('0.5')) forbidden(target.get('url'), report, 'in the spec, as Knative reports it in the status');
  const latest = target.get('latestRevision');
  if (latest.value === revision.present && !holdsUnknown(revision.value)) {
    report(latest, `is ${latest.shown}, but revisionName is ${revision.shown}`, {
      remedy: 'Either name a Revision, or follow the latest one.',
    });
  }
}

/** Up to 0.3, one name could be repeated for the same target. */
function isFirstForItsTarget(tag: Field, index: number, tags: readonly Field[]): boolean {
  const key = ({ value, parent }: Field) =>
    JSON.stringify([value, parent?.get('revisionName').value, parent?.get('configurationName').value]);
  return tags.findIndex((other) => key(other) === key(tag)) === index;
}
