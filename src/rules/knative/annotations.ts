import { parseInteger } from '../../formats/go.js';
import { parseQuantity } from '../../formats/quantity.js';
import type { Release } from '../../formats/release.js';
import { didYouMean } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { CONFIGURATION, DOMAIN_MAPPING, REVISION, ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { createRule, type Report } from '../rule.js';
import { annotation, checkDuration, checkNumber } from './annotation-values.js';
import { onRelease, service, serving } from './examples.js';
import { knativeRule } from './knative-rule.js';

const SERVING = 'serving.knative.dev';
const QUEUE = `queue.sidecar.${SERVING}`;
const QUEUE_RESOURCE =
  /^queue\.sidecar\.serving\.knative\.dev\/(cpu|memory|ephemeral-storage)-resource-(request|limit)$/;
const NETWORKING = 'networking.knative.dev';
const NETWORKING_NAMES = [
  ...['ingress.class', 'ingress-class', 'certificate.class', 'certificate-class'],
  ...['disableAutoTLS', 'disable-auto-tls', 'disable-external-domain-tls', 'httpOption', 'http-protocol'],
];
const SECONDS = { min: '0s', wholeSeconds: true };

export const servingAnnotation = knativeRule({
  id: 'knative/annotation',
  kinds: [SERVICE, CONFIGURATION, ROUTE],
  releases: { system: 'knative', from: '0.7' },
  remedy: 'Correct the annotation, or remove it.',
  docs: {
    summary: "Knative's annotations for rollouts, deadlines, networking and its own container hold valid values.",
    why: '`rollout-duration` on a Service or a Route, and `progress-deadline` on a template, are durations in whole seconds. The `queue.sidecar` annotations of a template are quantities, or a percentage from 0.1 to 100. From 1.21 a template may have only the `networking.knative.dev` annotations that Knative knows.',
    example: { head: service({ metadata: `annotations:\n  ${SERVING}/rollout-duration: '380'` }) },
  },
  check({ id, object, releases: { knative: release } }, report) {
    if (id.groupKind !== CONFIGURATION && release.atLeast('0.21')) {
      const duration = annotation(object.at('metadata.annotations'), SERVING, 'rollout-duration', release);
      if (!duration.empty) checkDuration(duration, report, SECONDS);
    }
    const annotations = revisionOf(object).at('metadata.annotations');
    if (!annotations.empty) checkTemplateAnnotations(annotations, report, release);
  },
});

export const unreadableBookkeeping = createRule({
  id: 'knative/unreadable-bookkeeping',
  kinds: [REVISION],
  severity: 'warning',
  consequence: 'The webhook accepts it, but the controller cannot read it.',
  remedy: 'Remove it, as Knative writes it itself.',
  docs: {
    summary: "A Revision's `lastPinned` and `configurationGeneration` are whole numbers.",
    why: 'Up to 0.19 the garbage collector reads the `lastPinned` annotation as Unix seconds. `configurationGeneration`, an annotation in 0.2 and a label since, orders the Revisions of a Configuration. Nothing checks either on admission.',
    example: {
      head: serving(
        'Revision',
        'cart-00001',
        `  annotations:\n    ${SERVING}/lastPinned: yesterday\nspec:\n  container:\n    image: example.com/cart:1.0`,
        'v1alpha1',
      ),
      files: onRelease('0.5'),
    },
  },
  check({ object, releases }, report) {
    const [annotations, labels] = [object.at('metadata.annotations'), object.at('metadata.labels')];
    const unreadable = (field: Field) => field.present && parseInteger(field.string) === undefined;
    const pinned = annotations.get(`${SERVING}/lastPinned`);
    if (releases.knative.atMost('0.19') && unreadable(pinned)) {
      report(pinned, `is ${pinned.shown}, which is not a time in Unix seconds`, {
        consequence: 'The webhook accepts it, but the garbage collector cannot tell when the Revision was last in use.',
      });
    }
    for (const generation of [annotations, labels].map((map) => map.get(`${SERVING}/configurationGeneration`))) {
      if (unreadable(generation)) report(generation, `is ${generation.shown}, which is not a whole number`);
    }
  },
});

export const authorAnnotation = knativeRule({
  id: 'knative/author-annotation',
  kinds: [SERVICE, CONFIGURATION, ROUTE, DOMAIN_MAPPING],
  releases: { system: 'knative', from: '0.8' },
  remedy: 'Keep these annotations out of new manifests, as Knative writes them. On a live object, keep its values.',
  docs: {
    summary: 'An update leaves the `creator` and `lastModifier` annotations to Knative.',
    why: 'On a create the webhook overwrites both with the name of whoever applies. After that `creator` cannot change, and `lastModifier` changes only with the spec. Git does not know who applied, so a manifest that states them gives a warning. So does taking `creator` out of a manifest, which deletes it from the live object, and under server-side apply so does taking out all annotations.',
    example: {
      base: service({}),
      head: service({ metadata: `annotations:\n  ${SERVING}/creator: ci` }),
    },
  },
  check({ id, object, written, oldWritten, releases, mode }, report) {
    const owned =
      id.groupKind !== SERVICE && id.groupKind !== DOMAIN_MAPPING && !object.at('metadata.ownerReferences').empty;
    if (!oldWritten || owned || (id.groupKind !== SERVICE && !releases.knative.atLeast('0.10'))) return;
    const [before, after] = [oldWritten.at('metadata.annotations'), written.at('metadata.annotations')];
    const creator = after.get(`${SERVING}/creator`);
    if (creator.present) {
      report(creator, `is ${creator.shown}, but must stay as Knative recorded it`, {
        dependsOn: 'who created the object in the cluster',
      });
    } else if (before.get(creator.name).present) {
      report(creator, 'is removed, but must stay as Knative recorded it', {
        dependsOn: 'whether the sync deletes it from the live object, as it does if it applied it before',
      });
    } else if (mode === 'server-side' && !before.empty && !after.present) {
      report(after, `is removed, and server-side apply would delete the immutable ${creator.name} with it`, {
        dependsOn: 'the apply mode, and on whether another field manager owns an annotation of the object',
        remedy: 'Keep at least one annotation in the manifest.',
      });
    }
    const modifier = after.get(`${SERVING}/lastModifier`);
    if (modifier.value !== before.get(modifier.name).value) {
      report(modifier, 'changes, which it may do only together with the spec', {
        dependsOn: 'who last changed the object in the cluster',
      });
    }
  },
});

function checkTemplateAnnotations(annotations: Field, report: Report, release: Release): void {
  checkNumber(annotation(annotations, QUEUE, 'resource-percentage', release), report, 0.1, 100);
  const deadline = annotations.get(`${SERVING}/progress-deadline`);
  if (release.atLeast('1.4') && !deadline.empty) checkDuration(deadline, report, SECONDS);
  for (const each of annotations.entries) {
    if (release.atLeast('1.11') && QUEUE_RESOURCE.test(each.name)) {
      const isQuantity = parseQuantity(each.string) !== undefined && each.string === each.string.trim();
      if (!isQuantity) report(each, `is ${each.shown}, but must be a quantity such as 100m or 256Mi`);
    }
    if (release.atLeast('1.21') && each.name.startsWith(NETWORKING)) checkNetworkingKey(each, report);
  }
}

function checkNetworkingKey(each: Field, report: Report): void {
  const keys = NETWORKING_NAMES.map((name) => `${NETWORKING}/${name}`);
  if (keys.includes(each.name)) return;
  const meant = didYouMean(each.name, keys);
  const details = meant ? { remedy: `Did you mean ${meant}?`, fix: { rename: meant } } : undefined;
  report(each, 'is not a networking annotation that Knative knows', details);
}
