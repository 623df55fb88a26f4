import { labelValue, qualifiedName, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { forbidden, hasFormat } from '../../expect.js';
import type { Report } from '../../rule.js';
import { keyHasFormat } from './expect.js';

const MOST_ANNOTATION_BYTES = 256 * 1024;

const annotationKey: NameFormat = {
  test: (text) => qualifiedName.test(text.toLowerCase()),
  expects: qualifiedName.expects,
};

/** Any map of labels: `metadata.labels`, `matchLabels`, a Service's selector, a `nodeSelector`. */
export function checkLabels(labels: Field, report: Report): void {
  for (const label of labels.entries) {
    keyHasFormat(label, report, qualifiedName);
    hasFormat(label, report, labelValue);
  }
}

export function checkAnnotations(annotations: Field, report: Report): void {
  let bytes = 0;
  for (const annotation of annotations.entries) {
    keyHasFormat(annotation, report, annotationKey);
    if (!annotation.unknown) bytes += Buffer.byteLength(annotation.name) + Buffer.byteLength(annotation.string);
  }
  if (bytes > MOST_ANNOTATION_BYTES) {
    report(annotations, `holds ${bytes} bytes, but may hold at most ${MOST_ANNOTATION_BYTES}`);
  }
}

/** For the template of a claim, of storage or of devices. */
export function checkClaimTemplateMetadata(metadata: Field, report: Report): void {
  for (const member of metadata.entries) {
    if (member.key === 'labels') checkLabels(member, report);
    else if (member.key === 'annotations') checkAnnotations(member, report);
    else forbidden(member, report, 'in a claim template, which takes only labels and annotations');
  }
}
