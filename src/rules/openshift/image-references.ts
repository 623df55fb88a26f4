import { imageReference } from '../../formats/image-reference.js';
import { dnsSubdomain, type NameFormat } from '../../formats/names.js';
import type { Field } from '../../manifest/field.js';
import { streamName } from '../../schema/openshift/kinds.js';
import { forbidden, hasFormat, required } from '../expect.js';
import { requiredFormat, requiredOneOf } from '../kubernetes/common/expect.js';
import type { Report } from '../rule.js';

type ImageKind = 'ImageStreamTag' | 'ImageStreamImage' | 'DockerImage';

export const ANY_IMAGE: readonly ImageKind[] = ['ImageStreamTag', 'ImageStreamImage', 'DockerImage'];

const streamTag: NameFormat = {
  test: (text) => text.includes(':') && streamName.test(text.slice(0, text.indexOf(':'))),
  expects: `"stream:tag", where the stream's name is ${streamName.expects}`,
};

/** A `{kind, name, namespace}` that names an image. */
export function checkImageReference(reference: Field, report: Report, kinds: readonly ImageKind[]): void {
  const [kind, name, namespace] = [reference.get('kind'), reference.get('name'), reference.get('namespace')];
  if (!requiredOneOf(kind, report, kinds)) return;
  if (kind.string === 'DockerImage') {
    forbidden(namespace, report, 'when the kind is DockerImage');
    requiredFormat(name, report, imageReference);
    return;
  }
  if (kind.string === 'ImageStreamTag') requiredFormat(name, report, streamTag);
  else required(name, report);
  hasFormat(namespace, report, dnsSubdomain);
}
