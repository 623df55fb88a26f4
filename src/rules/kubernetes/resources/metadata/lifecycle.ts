import { qualifiedName, type NameFormat } from '../../../../formats/names.js';
import { parseTimestamp } from '../../../../formats/time.js';
import { sameJson } from '../../../../manifest/json.js';
import { required } from '../../../expect.js';
import { createRule, type Change } from '../../../rule.js';
import { requiredFormat, requiredMembers } from '../../common/expect.js';
import { example } from '../example.js';
import { parseApiVersion } from '../formats.js';

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** The built-in APIs that let a finalizer go without a domain, as custom resources do. */
const LENIENT_APIS =
  /^(?:Event$|policy\/|(?:admissionregistration|apiextensions|apiregistration|coordination|node)\.k8s\.io\/)/;

const finalizerWithDomain: NameFormat = {
  test: (text) => qualifiedName.test(text) && (text.includes('/') || STANDARD_FINALIZERS.includes(text)),
  expects: 'a name with a domain, such as example.com/cleanup',
};

function needsDomain({ id, schema }: Change): boolean {
  const builtIn = !schema.custom && (!id.group.includes('.') || id.group.endsWith('.k8s.io'));
  return builtIn && !LENIENT_APIS.test(id.groupKind);
}

export const finalizers = createRule({
  id: 'kubernetes/finalizers',
  kinds: '*',
  remedy: 'Correct or remove the finalizer.',
  docs: {
    summary: 'Finalizers have valid names that do not contradict each other.',
    why: 'A finalizer has the form of a label key. On most built-in kinds it needs a domain, unless it is `kubernetes`, `orphan` or `foregroundDeletion`. The last two exclude each other.',
    example: { head: example('v1 ConfigMap', 'cart', '\n  finalizers: [cleanup]') },
  },
  check(change, report) {
    const { id, object, old } = change;
    // An update leaves the finalizers in a Namespace's spec as they are.
    if (id.groupKind === 'Namespace' && !old) {
      for (const item of object.at('spec.finalizers').items) requiredFormat(item, report, finalizerWithDomain);
    }
    const list = object.get('metadata').get('finalizers');
    if (list.empty) return;
    const format = needsDomain(change) ? finalizerWithDomain : qualifiedName;
    for (const item of list.items) requiredFormat(item, report, format);
    const names = list.items.map((item) => item.string);
    if (names.includes('orphan') && names.includes('foregroundDeletion')) {
      report(list, 'must not hold both orphan and foregroundDeletion');
    }
  },
});

export const ownerReferences = createRule({
  id: 'kubernetes/owner-references',
  kinds: '*',
  remedy: 'Complete the reference, or leave it to the controller that owns the object.',
  docs: {
    summary: 'An owner reference is complete, and only one is the controller.',
    why: "Each needs `apiVersion`, `kind`, `name` and the owner's `uid`. An Event cannot be an owner.",
    example: {
      head: example(
        'v1 ConfigMap',
        'cart',
        '\n  ownerReferences:\n    - { apiVersion: v1, kind: Service, name: cart }',
      ),
    },
  },
  check({ object }, report) {
    let controllers = 0;
    const owners = object.get('metadata').get('ownerReferences').items;
    for (const owner of owners) {
      // The server drops an exact repeat before it validates.
      if (owners.find((other) => sameJson(other.value, owner.value)) !== owner) continue;
      const [apiVersion, kind] = [owner.get('apiVersion'), owner.get('kind')];
      requiredMembers(owner, report, ['kind', 'name', 'uid']);
      if (required(apiVersion, report) && !parseApiVersion(apiVersion.string)?.version) {
        report(apiVersion, `is ${apiVersion.shown}, but must be a version or a group and version, such as apps/v1`);
      }
      if (apiVersion.value === 'v1' && kind.value === 'Event') report(kind, 'is Event, which cannot own objects');
      if (owner.get('controller').isTrue && ++controllers > 1) {
        report(owner.get('controller'), 'is true for a second owner, but only one may be the controller');
      }
    }
  },
});

export const serverMetadata = createRule({
  id: 'kubernetes/server-metadata',
  kinds: '*',
  remedy: 'Remove the field, which the server maintains.',
  docs: {
    summary: 'A manifest leaves out the metadata that the server maintains.',
    why: "These fields come from exporting a live object. A stated `uid` or `resourceVersion` is a precondition: the apply fails unless the live object has that very value, which git cannot know, so it is a warning. An update cannot add the fields that mark an object's deletion.",
    example: { head: example('v1 ConfigMap', 'cart', '\n  resourceVersion: "48151"') },
  },
  check({ written, oldWritten, old }, report) {
    const metadata = written.get('metadata');
    const [uid, version] = [metadata.get('uid'), metadata.get('resourceVersion')];
    if (uid.string !== '') report(uid, 'pins one live object', { dependsOn: 'whether the live object has that uid' });
    if (old && /\D/.test(version.string)) report(version, `is ${version.shown}, which no live object has`);
    else if (/[^0]/.test(version.string)) {
      report(version, 'pins one state of the live object', {
        dependsOn: 'whether the live object still has that resourceVersion',
      });
    }
    if (!old) return;
    for (const field of [metadata.get('deletionTimestamp'), metadata.get('deletionGracePeriodSeconds')]) {
      // Server-side apply drops a custom resource's time if it cannot read it.
      const isSet = field.number !== undefined || parseTimestamp(field.string) !== undefined;
      if (isSet && !oldWritten?.at(field.path).present) report(field, 'can be set only by deleting the object');
    }
  },
});
