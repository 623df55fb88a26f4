import { dns1035Label, type NameFormat } from '../../formats/names.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { CONFIGURATION, POD_AUTOSCALER, REVISION, ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { forbidden, hasFormat, oneOf } from '../expect.js';
import type { Report } from '../rule.js';
import { service, serving } from './examples.js';
import { KINDS_WITH_TEMPLATE, knativeRule } from './knative-rule.js';

const PREFIX = 'serving.knative.dev/';

const labelPrefix: NameFormat = {
  test: (text) => dns1035Label.test(text.replace(/.-$/, 'a')),
  expects: 'the start of a DNS label: a lower-case letter, then lower-case letters, digits and "-"',
};

/** Up to 0.21 the webhook refused any other annotation under the prefix. Each has the release that first took it. */
const KNOWN_ANNOTATIONS = new Map([
  ...['creator', 'lastModifier', 'lastPinned', 'forceUpgrade'].map((name) => [name, '0.9'] as const),
  ...['routingStateModified', 'no-gc', 'routes'].map((name) => [name, '0.17'] as const),
  ['rolloutDuration', '0.21'],
]);

/** Likewise for labels, up to 0.20. */
const KNOWN_LABELS: Record<string, string[]> = {
  Service: ['visibility'],
  Configuration: ['visibility', 'route', 'service'],
  Route: ['visibility', 'service'],
  Revision: ['route', 'service', 'configuration', 'configurationGeneration', 'routingState'],
};

export const revisionName = knativeRule({
  id: 'knative/revision-name',
  kinds: KINDS_WITH_TEMPLATE,
  releases: { system: 'knative', from: '0.5' },
  remedy: 'Correct the name, or remove it so that Knative numbers the Revisions.',
  docs: {
    summary: "A template's name is a DNS label that starts with the name of its Service or Configuration.",
    why: '`spec.template.metadata.name` becomes the name of the Revision. The prefix keeps two Services from choosing the same one. In 0.5 a template could not have a name at all.',
    example: { head: service({ template: 'name: v2' }) },
  },
  check({ id, object, releases: { knative: release } }, report) {
    const metadata = revisionOf(object).get('metadata');
    const name = metadata.get('name');
    const strict = release.atLeast('0.11');
    if (strict) hasFormat(metadata.get('generateName'), report, labelPrefix);
    if (name.empty) return;
    const parent = object.at('metadata.name');
    if (release.atMost('0.5')) {
      forbidden(name, report, 'before Knative 0.6');
    } else if (parent.empty) {
      forbidden(name, report, `where the ${id.kind} has no name of its own`);
    } else if (!parent.unknown && !name.string.startsWith(`${parent.string}-`)) {
      report(name, `is ${name.shown}, but must start with the name of the ${id.kind}, ${parent.shown}, and "-"`);
    } else if (strict) {
      hasFormat(name, report, dns1035Label);
    }
  },
});

export const reservedMetadata = knativeRule({
  id: 'knative/reserved-metadata',
  kinds: [SERVICE, CONFIGURATION, ROUTE, REVISION, POD_AUTOSCALER],
  releases: { system: 'knative', from: '0.8' },
  remedy: 'Remove it.',
  docs: {
    summary: "Labels and annotations of Knative's own are used as Knative uses them.",
    why: 'The label `serving.knative.dev/service` on a Configuration or a Route, and `serving.knative.dev/configuration` on a Revision, say who owns the object, so they need an owner reference to match. They are often left over in exported manifests. Older releases also refuse keys under `serving.knative.dev/` that they do not know (labels up to 0.20, annotations up to 0.21), and a visibility other than `cluster-local` (up to 1.0).',
    example: {
      head: serving(
        'Route',
        'cart',
        `  labels:\n    ${PREFIX}service: cart\nspec:\n  traffic:\n    - revisionName: cart-00001\n      percent: 100`,
      ),
    },
  },
  check({ id, object, releases: { knative: release } }, report) {
    const metadata = object.get('metadata');
    if (release.within({ from: '0.9', to: '0.21' })) checkAnnotationKeys(metadata.get('annotations'), report, release);
    const labels = metadata.get('labels');
    if (id.version === 'v1alpha1' || labels.empty) return;
    if (id.kind !== 'Service') checkOwner(metadata, id.kind === 'Revision' ? 'Configuration' : 'Service', report);
    if (release.atMost('0.20')) checkKeys(labels, report, release, (name) => KNOWN_LABELS[id.kind]?.includes(name));
    if (release.atMost('1.0') && (id.kind === 'Service' || id.kind === 'Route')) {
      if (release.atMost('0.20')) oneOf(labels.get(`${PREFIX}visibility`), report, ['cluster-local']);
      if (release.atLeast('0.18')) oneOf(labels.get('networking.knative.dev/visibility'), report, ['cluster-local']);
    }
  },
});

function checkOwner(metadata: Field, kind: string, report: Report): void {
  const label = metadata.get('labels').get(PREFIX + kind.toLowerCase());
  const isOwner = (owner: Field) =>
    owner.get('kind').value === kind && (owner.get('name').value === label.value || owner.get('name').unknown);
  if (label.present && !metadata.get('ownerReferences').items.some(isOwner)) {
    report(label, `is ${label.shown}, but no owner reference names that ${kind}`);
  }
}

function checkAnnotationKeys(annotations: Field, report: Report, release: Release): void {
  checkKeys(annotations, report, release, (name) => release.atLeast(KNOWN_ANNOTATIONS.get(name) ?? '0.22'));
}

function checkKeys(map: Field, report: Report, release: Release, isKnown: (name: string) => boolean | undefined): void {
  for (const each of map.entries) {
    if (each.name.startsWith(PREFIX) && !isKnown(each.name.slice(PREFIX.length))) {
      report(each, `is under Knative's prefix, but Knative ${release.toString()} does not know it here`);
    }
  }
}
