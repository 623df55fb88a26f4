import { dns1035Label, dnsLabel } from '../../formats/names.js';
import type { Field } from '../../manifest/field.js';
import { childShape, type Shape } from '../../schema/shape.js';
import { hasFormat, required } from '../expect.js';
import { requiredFormat } from '../kubernetes/common/expect.js';
import { checkAnnotations, checkLabels } from '../kubernetes/common/labels.js';
import { inAnyCase, parseApiVersion, pathSegment } from '../kubernetes/resources/formats.js';
import { createRule, type Report } from '../rule.js';
import { exampleResource, withDefinition } from './example.js';

export const embeddedResource = createRule({
  id: 'crd/embedded-resource',
  kinds: '*',
  remedy: 'Write the embedded object as a whole manifest.',
  docs: {
    summary: 'An object inside a custom resource has an API version, a kind and valid metadata.',
    why: 'A CRD marks such a field with `x-kubernetes-embedded-resource`. The embedded object needs no name.',
    example: {
      head: exampleResource('template:\n  kind: ConfigMap'),
      files: withDefinition(
        'template:\n  type: object\n  x-kubernetes-embedded-resource: true\n  x-kubernetes-preserve-unknown-fields: true',
      ),
    },
  },
  check({ object, schema }, report) {
    if (schema.custom) checkEmbedded(object, schema.shape, report);
  },
});

export function checkEmbedded(field: Field, shape: Shape | undefined, report: Report): void {
  if (!shape || typeof field.value !== 'object' || field.value === null) return;
  const isList = Array.isArray(field.value);
  if (shape['x-kubernetes-embedded-resource'] && !isList) checkResource(field, report);
  for (const child of isList ? field.items : field.entries) checkEmbedded(child, childShape(shape, child.key), report);
}

function checkResource(resource: Field, report: Report): void {
  const [apiVersion, kind, metadata] = [resource.get('apiVersion'), resource.get('kind'), resource.get('metadata')];
  if (required(apiVersion, report) && !(apiVersion.string && parseApiVersion(apiVersion.string))) {
    report(apiVersion, `is ${apiVersion.shown}, but must be a version or a group and version, such as apps/v1`);
  }
  if (requiredFormat(kind, report, inAnyCase(dns1035Label)) && kind.string === '') report(kind, 'must be a string');
  hasFormat(metadata.get('name'), report, pathSegment);
  hasFormat(metadata.get('namespace'), report, dnsLabel);
  checkLabels(metadata.get('labels'), report);
  checkAnnotations(metadata.get('annotations'), report);
}
