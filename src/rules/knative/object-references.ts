// The kinds and fields whose whole point is to name another object.
import { cIdentifier, dnsLabel, qualifiedName } from '../../formats/names.js';
import type { Field } from '../../manifest/field.js';
import { DOMAIN_MAPPING, POD_AUTOSCALER } from '../../schema/knative/kinds.js';
import { configurationOf, revisionOf } from '../../schema/knative/layout.js';
import { forbidden, oneOf, required } from '../expect.js';
import { requiredFormat, requiredMembers, unset } from '../kubernetes/common/expect.js';
import type { Report } from '../rule.js';
import { autoscaler, onRelease, serving } from './examples.js';
import { KINDS_WITH_POD, knativeRule } from './knative-rule.js';

const REFERENCE = ['apiVersion', 'kind', 'name'];
const BUILD_SPEC =
  'generation source sources steps volumes serviceAccountName template nodeSelector timeout affinity'.split(' ');

export const autoscalerSpec = knativeRule({
  id: 'knative/autoscaler-spec',
  kinds: [POD_AUTOSCALER],
  remedy: 'Complete or correct the spec.',
  docs: {
    summary: 'A PodAutoscaler says what it scales, and over which protocol.',
    why: '`scaleTargetRef` needs `apiVersion`, `kind` and `name`. `protocolType` is `http1` or `h2c`, and is required from 0.8. Up to 0.5, `serviceName` is required.',
    example: {
      head: autoscaler('spec:\n  protocolType: http1\n  scaleTargetRef:\n    kind: Deployment\n    name: cart'),
    },
  },
  check({ object, releases: { knative: release } }, report) {
    const spec = object.get('spec');
    const target = spec.get('scaleTargetRef');
    if (required(target, report)) {
      if (release.atLeast('0.6')) checkLocalReference(target, report);
      else requiredMembers(target, report, REFERENCE);
    }
    if (release.atMost('0.5')) required(spec.get('serviceName'), report);
    const protocol = spec.get('protocolType');
    if (release.atLeast('0.8')) required(protocol, report);
    oneOf(protocol, report, ['http1', 'h2c']);
  },
});

export const domainMapping = knativeRule({
  id: 'knative/domain-mapping',
  kinds: [DOMAIN_MAPPING],
  remedy: 'Complete or correct the DomainMapping.',
  docs: {
    summary: 'A DomainMapping is named for a host outside the cluster, and points into its own namespace.',
    why: 'Its name is the host name, so it cannot be generated, or lie under `cluster.local`. `ref` needs `apiVersion`, `kind` and `name`, and no `group`.',
    example: {
      head: serving('DomainMapping', 'cart.example.com', 'spec:\n  ref:\n    kind: Service\n    name: cart', 'v1beta1'),
    },
  },
  check({ object }, report) {
    const [metadata, ref] = [object.get('metadata'), object.at('spec.ref')];
    const name = metadata.get('name');
    forbidden(metadata.get('generateName'), report, 'on a DomainMapping, whose name is the host name');
    if (name.string.endsWith('.cluster.local'))
      report(name, `is ${name.shown}, which is under the cluster's own domain`);
    if (required(ref, report)) requiredMembers(ref, report, REFERENCE);
    forbidden(ref.get('group'), report, 'here: give the group as a part of apiVersion');
    const [own, other] = [metadata.get('namespace'), ref.get('namespace')];
    if (other.present && other.value !== own.value) {
      const details = own.empty ? { dependsOn: 'the namespace that the DomainMapping is applied to' } : undefined;
      if (!own.unknown) report(other, `is ${other.shown}, but must be the namespace of the DomainMapping`, details);
    }
  },
});

export const build = knativeRule({
  id: 'knative/build',
  kinds: KINDS_WITH_POD,
  releases: { system: 'knative', to: '0.14' },
  remedy: 'Correct the field, or remove it and build the image beforehand.',
  docs: {
    summary: 'A `buildRef` names a build in the same namespace, and only up to 0.6.',
    why: "It needs `apiVersion`, `kind` and `name`, and takes no `namespace`, `uid`, `fieldPath` or `resourceVersion`. A Configuration's `build` is the spec of a Build, or a whole object with its `kind`. From 0.7 Knative builds nothing, and refuses `buildRef` and `build`.",
    example: {
      head: serving(
        'Revision',
        'cart-00001',
        'spec:\n  buildRef:\n    kind: Build\n    name: cart\n  container:\n    image: example.com/cart:1.0',
        'v1alpha1',
      ),
      files: onRelease('0.5'),
    },
  },
  check({ object, releases }, report) {
    const [reference, inline] = [revisionOf(object).at('spec.buildRef'), configurationOf(object).get('build')];
    if (releases.knative.atLeast('0.7')) {
      for (const field of [reference, inline]) unset(field, report, 'from Knative 0.7 on');
      return;
    }
    if (reference.present) checkLocalReference(reference, report);
    if (!inline.get('kind').empty) return;
    for (const member of inline.entries.filter(({ name }) => !BUILD_SPEC.includes(name))) {
      report(member, 'is not a field of the spec of a Build, and a whole object needs its kind');
    }
  },
});

function checkLocalReference(reference: Field, report: Report): void {
  requiredFormat(reference.get('apiVersion'), report, qualifiedName);
  requiredFormat(reference.get('kind'), report, cIdentifier);
  requiredFormat(reference.get('name'), report, dnsLabel);
  for (const key of ['namespace', 'uid', 'fieldPath', 'resourceVersion']) {
    forbidden(reference.get(key), report, 'here: the reference takes only apiVersion, kind and name');
  }
}
