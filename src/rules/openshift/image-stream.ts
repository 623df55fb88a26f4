import { imageReference, parseImageReference } from '../../formats/image-reference.js';
import type { Field } from '../../manifest/field.js';
import { IMAGE_STREAM } from '../../schema/openshift/kinds.js';
import { forbidden, hasFormat, oneOf, required } from '../expect.js';
import { requiredOneOf } from '../kubernetes/common/expect.js';
import { follow } from '../references.js';
import { createRule, type Change, type Report } from '../rule.js';
import { imageStream } from './examples.js';
import { ANY_IMAGE } from './image-references.js';

const LONGEST_REPOSITORY = 255;
// Its streams come with the cluster, and everyone may pull from them.
const SHARED_NAMESPACE = 'openshift';

/** Of tags with one name, the server keeps the last. */
function tagsOf(stream: Field | undefined): Map<string, Field> {
  return new Map(stream?.at('spec.tags').items.map((tag) => [tag.get('name').string, tag]));
}

/** What stands between a stream and its tag or image. Undefined for a reference to anything else. */
function separatorOf(from: Field): string | undefined {
  const kind = from.get('kind').string;
  return kind === 'ImageStreamTag' ? ':' : kind === 'ImageStreamImage' ? '@' : undefined;
}

function checkRepository(repository: Field, report: Report): void {
  if (!hasFormat(repository, report, imageReference)) return;
  const { name = '', tag, digest } = parseImageReference(repository.string) ?? {};
  const isRegistryAndPort = !name.includes('/') && (name.includes('.') || name.startsWith('localhost'));
  if (digest || (tag && !isRegistryAndPort)) {
    report(repository, `is ${repository.shown}, but must have no tag and no digest`);
  }
}

function checkFrom(tag: Field, report: Report): void {
  const from = tag.get('from');
  const name = from.get('name');
  if (!requiredOneOf(from.get('kind'), report, ANY_IMAGE) || !required(name, report)) return;
  const separator = separatorOf(from);
  if (!separator) {
    hasFormat(name, report, imageReference);
    return;
  }
  forbidden(tag.at('importPolicy.scheduled'), report, 'unless the tag comes from a DockerImage');
  if (name.string.split(separator).length > 2) report(name, `is ${name.shown}, but may hold only one "${separator}"`);
}

export const imageStreamSpec = createRule({
  id: 'openshift/image-stream',
  kinds: [IMAGE_STREAM],
  remedy: 'Correct the value.',
  docs: {
    summary: 'Each tag of an ImageStream names a valid source and valid policies',
    why: '`from.kind` has no default. Only a tag from a DockerImage can be imported on a schedule. `dockerImageRepository` names a repository, without a tag.',
    example: { head: imageStream('tags:\n  - name: stable\n    from: {name: registry.example.com/cart:1}') },
  },
  check({ object, id }, report) {
    if (`${id.namespace || '_'}/${id.name}`.length > LONGEST_REPOSITORY) {
      report(object.at('metadata.name'), `is too long: with its namespace and a "/" it is over ${LONGEST_REPOSITORY}`);
    }
    checkRepository(object.at('spec.dockerImageRepository'), report);
    for (const tag of tagsOf(object).values()) {
      if (tag.get('from').present) checkFrom(tag, report);
      oneOf(tag.at('referencePolicy.type'), report, ['Source', 'Local']);
      oneOf(tag.at('importPolicy.importMode'), report, ['Legacy', 'PreserveOriginal']);
    }
  },
});

function checkSource(from: Field, change: Change, report: Report): void {
  const [name, separator] = [from.get('name'), separatorOf(from)];
  if (!separator || from.get('namespace').unknown) return;
  const [first = '', second] = name.string.split(separator);
  const stream = second === undefined ? change.id.name : first;
  const namespace = from.get('namespace').string || change.id.namespace;
  if (namespace === SHARED_NAMESPACE && change.id.namespace !== SHARED_NAMESPACE) return;
  if (change.id.namespace !== '' && namespace !== change.id.namespace) {
    report(name, 'names a stream in another namespace', {
      dependsOn: "that stream being there, and on the applier's right to get its imagestreams/layers",
    });
  } else if (separator === '@') {
    report(name, 'names an image by its digest', { dependsOn: 'the images that the stream holds already' });
  } else if (stream !== change.id.name) {
    follow(name, { groupKind: IMAGE_STREAM, name: stream, namespace: namespace || undefined }, change, report);
  }
}

export const imageStreamSource = createRule({
  id: 'openshift/image-stream-source',
  kinds: [IMAGE_STREAM],
  remedy: 'Make sure that the source is there, and can be read, before this is applied.',
  docs: {
    summary: 'A new or changed tag comes from a stream that exists and that the applier may read',
    why: 'The API server resolves such a tag at once. Tags that do not change are not looked at again.',
    example: {
      head: imageStream('tags:\n  - name: stable\n    from: {kind: ImageStreamTag, name: cart-builds:latest}'),
    },
  },
  check(change, report) {
    const before = tagsOf(change.old);
    for (const [name, tag] of tagsOf(change.object)) {
      const same = (path: string) => before.get(name)?.at(path).string === tag.at(path).string;
      if (!same('from.name') || !same('from.namespace')) checkSource(tag.get('from'), change, report);
    }
  },
});
