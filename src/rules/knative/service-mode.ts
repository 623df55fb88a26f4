import { dns1035Label } from '../../formats/names.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { SERVICE } from '../../schema/knative/kinds.js';
import { configurationOf, modeOf, revisionOf, SERVICE_MODES } from '../../schema/knative/layout.js';
import { atMostOne, exactlyOne, forbidden, inRange, required } from '../expect.js';
import { requiredFormat, unset } from '../kubernetes/common/expect.js';
import type { Report } from '../rule.js';
import { onRelease, serving } from './examples.js';
import { KINDS_WITH_TEMPLATE, knativeRule } from './knative-rule.js';
import { LATEST } from './targets.js';

export const serviceMode = knativeRule({
  id: 'knative/service-mode',
  kinds: KINDS_WITH_TEMPLATE,
  releases: { system: 'knative', to: '0.18' },
  remedy: 'Give one mode, with its template and all that it needs.',
  docs: {
    summary: 'A `v1alpha1` Service has exactly one mode, and it or its Configuration has a template.',
    why: 'The modes are `runLatest`, `release`, `pinned` and `manual`, and from 0.6 a plain `template`. `pinned` needs `revisionName`. `release` lists one or two Revisions, and `rolloutPercent`, from 0 to 99, is the share of the second. `manual` is refused from 0.7.',
    example: {
      head: serving('Service', 'cart', 'spec:\n  pinned: {}\n  manual: {}', 'v1alpha1'),
      files: onRelease('0.5'),
    },
  },
  check({ id, object, releases: { knative: release } }, report) {
    if (id.version !== 'v1alpha1') return;
    const mode = modeOf(object);
    if (id.groupKind === SERVICE && !checkMode(object.get('spec'), mode, report, release)) return;
    if (mode?.key === 'manual') return;
    const configuration = configurationOf(object);
    if (revisionOf(object).present) atMostOne(configuration, report, ['template', 'revisionTemplate']);
    else required(configuration.get(release.atMost('0.5') ? 'revisionTemplate' : 'template'), report);
  },
});

/** From 0.7 the webhook rewrites the first mode that it finds as a template and traffic, and forgets the rest. */
function checkMode(spec: Field, mode: Field | undefined, report: Report, release: Release): boolean {
  if (mode?.key === 'release') checkRelease(mode, report, release);
  if (release.atLeast('0.7')) return mode?.key !== 'manual' || unset(mode, report, 'from Knative 0.7 on');
  if (mode?.key === 'pinned') required(mode.get('revisionName'), report);
  if (mode) forbidden(spec.get('traffic'), report, `together with ${mode.name}`);
  return exactlyOne(spec, report, release.atMost('0.5') ? SERVICE_MODES : [...SERVICE_MODES, 'template']);
}

function checkRelease(mode: Field, report: Report, release: Release): void {
  const [revisions, percent] = [mode.get('revisions'), mode.get('rolloutPercent')];
  if (!required(revisions, report) || release.atLeast('0.7')) return;
  const names = revisions.items;
  if (names[2]) report(names[2], 'is a third Revision, but a release has at most two');
  if (names.length === 1) forbidden(percent, report, 'with a single Revision');
  else inRange(percent, report, 0, 99);
  if (!release.atLeast('0.4')) return;
  for (const name of names) if (name.value !== LATEST) requiredFormat(name, report, dns1035Label);
}
