import { dns1035Label, dnsSubdomain, type NameFormat } from '../../formats/names.js';
import { parseRequestUri } from '../../formats/url.js';
import type { Field } from '../../manifest/field.js';
import { CRD } from '../../schema/crd/structural.js';
import { hasFormat } from '../expect.js';
import { requiredFormat, requiredOneOf } from '../kubernetes/common/expect.js';
import { checkImmutable } from '../kubernetes/common/immutable.js';
import { inAnyCase } from '../kubernetes/resources/formats.js';
import { createRule, type Report } from '../rule.js';
import { exampleDefinition } from './example.js';

const APPROVAL = 'api-approved.kubernetes.io';
const PROTECTED_GROUP = /(?:^|\.)(?:k8s|kubernetes)\.io$/;

const domain: NameFormat = {
  test: (text) => text.includes('.') && dnsSubdomain.test(text),
  expects: 'a lower-case DNS name with a dot, such as example.com',
};

export const names = createRule({
  id: 'crd/names',
  kinds: [CRD],
  remedy: 'Correct the name.',
  docs: {
    summary: 'A CRD has a valid group, scope and names, and is itself named after them.',
    why: `Its name is its plural, a dot and its group. A group under \`k8s.io\` or \`kubernetes.io\` needs the annotation \`${APPROVAL}\`, with a URL or a text that starts with "unapproved". \`spec.preserveUnknownFields\` may not be true.`,
    example: { head: exampleDefinition().replace('name: databases', 'name: database') },
  },
  check({ object, written }, report) {
    const spec = object.get('spec');
    const [group, names, name] = [spec.get('group'), spec.get('names'), object.at('metadata.name')];
    const plural = names.get('plural');
    const sound = [requiredFormat(group, report, domain), requiredFormat(plural, report, dns1035Label)];
    const expected = `${plural.string}.${group.string}`;
    if (!sound.includes(false) && name.value !== expected) {
      report(name, `is ${name.shown}, but must be the plural and the group, ${JSON.stringify(expected)}`);
    }
    requiredOneOf(spec.get('scope'), report, ['Namespaced', 'Cluster']);
    checkKinds(names, written.at('spec.names'), report);
    for (const item of [...names.get('shortNames').items, ...names.get('categories').items]) {
      requiredFormat(item, report, dns1035Label);
    }
    if (PROTECTED_GROUP.test(group.string)) checkApproval(object.at('metadata.annotations').get(APPROVAL), report);
    if (spec.get('preserveUnknownFields').isTrue) {
      report(spec.get('preserveUnknownFields'), 'must not be true', {
        remedy: 'Set x-kubernetes-preserve-unknown-fields in the schema instead.',
      });
    }
  },
});

function checkKinds(names: Field, written: Field, report: Report): void {
  const [kind, listKind] = [names.get('kind'), names.get('listKind')];
  // The other two default to forms of the kind, and would only repeat its fault.
  const sound = requiredFormat(kind, report, inAnyCase(dns1035Label)) && !kind.unknown;
  if (sound || !written.get('singular').empty) hasFormat(names.get('singular'), report, dns1035Label);
  if (sound || !written.get('listKind').empty) hasFormat(listKind, report, inAnyCase(dns1035Label));
  if (sound && kind.value === listKind.value) report(listKind, 'must differ from the kind');
}

function checkApproval(annotation: Field, report: Report): void {
  const url = parseRequestUri(annotation.string);
  if (annotation.string.startsWith('unapproved') || (url?.scheme && url.host)) return;
  report(annotation, 'must be a URL or start with "unapproved", as the group belongs to Kubernetes', {
    remedy: 'Use a group under a domain of your own, or set the annotation.',
  });
}

export const immutableDefinition = createRule({
  id: 'crd/immutable-definition',
  kinds: [CRD],
  remedy: 'Keep the old value, or define a new resource beside this one. Deleting a CRD deletes all its objects.',
  docs: {
    summary: 'An update leaves the group, the plural, the kind and the scope of a CRD as they are.',
    why: 'The stored objects are found by them.',
    example: { base: exampleDefinition(), head: exampleDefinition().replace('Namespaced', 'Cluster') },
  },
  check(change, report) {
    const paths = ['spec.group', 'spec.names.plural', 'spec.names.kind', 'spec.scope'];
    checkImmutable([{ kinds: [CRD], paths, remedy: immutableDefinition.remedy }], change, report);
  },
});
