import type { Releases } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import { isObject } from '../../../manifest/json.js';
import { followFieldPath } from '../../../schema/crd/field-path.js';
import { RESOURCE_MEMBERS } from '../../../schema/crd/structural.js';
import { UNKNOWN_FIELD } from '../../../schema/faults.js';
import { checkType } from '../../../schema/typed-kind.js';
import { oneOf, required } from '../../expect.js';
import { atMostItems, uniqueBy } from '../../kubernetes/common/expect.js';
import type { Change, Report } from '../../rule.js';
import { checkAlternatives, checkCompleteness } from './alternatives.js';
import { checkKeywords, needsType } from './keywords.js';
import { isSet, rootOf, schemaOf } from './nodes.js';

const TYPES = ['', 'string', 'number', 'integer', 'boolean', 'array', 'object'];
const NOT_AT_ROOT_WITH_STATUS = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'enum',
  'default',
  'minProperties',
  'maxProperties',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-map-type',
];
const MOST_SELECTABLE = 8;

interface Position {
  /** Inside the API version, the kind or the metadata of the object itself, or of an embedded one. */
  meta?: 'own' | 'embedded';
  releases: Releases;
}

export function checkStructure(version: Field, report: Report, { releases }: Change): void {
  const root = rootOf(version);
  checkNode(root, { releases }, report, true);
  checkCompleteness(root, root, report);
  const refuse = (name: string, when: string) =>
    isSet(root.get(name)) && report(root.get(name), `must not be set ${when}`);
  for (const name of ['additionalProperties', 'nullable']) refuse(name, 'at the root');
  if (version.at('subresources.status').present) {
    for (const name of NOT_AT_ROOT_WITH_STATUS)
      refuse(name, 'at the root of a version that has the status subresource');
  }
  if (!root.get('type').empty) needsType(root, 'object', 'at the root', report);
  checkOwnMetadata(root.at('properties.metadata'), report);
  if (releases.kubernetes.atLeast('1.31')) checkSelectable(version, report);
}

function checkNode(node: Field, position: Position, report: Report, isRoot = false): void {
  const [type, items, embedded] = [node.get('type'), node.get('items'), node.get('x-kubernetes-embedded-resource')];
  const [either, preserves] = [
    node.get('x-kubernetes-int-or-string'),
    node.get('x-kubernetes-preserve-unknown-fields'),
  ];
  checkKeywords(node, report);
  checkAlternatives(node, report);
  oneOf(type, report, TYPES);
  if (embedded.isTrue) checkEmbedding(node, position, report);
  else if (!isSet(either) && !isSet(preserves)) required(type, report);
  if (either.isTrue && (preserves.isTrue || embedded.isTrue)) {
    report(either, `must not be true together with ${(preserves.isTrue ? preserves : embedded).name}`);
  }
  if (type.value === 'array' && !isObject(items.value) && items.items.length === 0)
    report(items, 'is required for an array');
  if (position.meta === 'own' && node.get('default').present) {
    report(node.get('default'), 'must not be set in the API version, the kind or the metadata');
  }

  for (const member of node.get('properties').entries) {
    const isMeta = (isRoot || embedded.isTrue) && RESOURCE_MEMBERS.includes(member.name);
    if (isMeta && !member.get('type').empty)
      needsType(member, member.name === 'metadata' ? 'object' : 'string', `for ${member.name}`, report);
    checkNode(
      member,
      isMeta ? { ...position, meta: position.meta ?? (isRoot ? 'own' : 'embedded') } : position,
      report,
    );
  }
  for (const child of [items, node.get('additionalProperties')]) {
    if (!isObject(child.value)) continue;
    checkDecoding(child, position.releases, report);
    checkNode(child, position, report);
  }
}

/** The server decodes `items` and `additionalProperties` apart from the rest, and drops unknown keywords in them. */
function checkDecoding(node: Field, releases: Releases, report: Report): void {
  for (const { rule, path, what, remedy, fix } of checkType('apiextensions.v1.JSONSchemaProps', node, releases)) {
    const dropped =
      rule === UNKNOWN_FIELD &&
      ({ severity: 'warning', consequence: 'The API server drops it without a word.' } as const);
    report(node.root.at(path), what, { remedy, fix, ...dropped });
  }
}

function checkEmbedding(node: Field, { meta }: Position, report: Report): void {
  const why = 'for an embedded resource';
  needsType(node, 'object', why, report);
  if (meta) report(node.get('x-kubernetes-embedded-resource'), 'must not be set inside metadata');
  if (node.get('additionalProperties').present) report(node.get('additionalProperties'), `must not be set ${why}`);
  if (node.get('properties').empty && !isSet(node.get('x-kubernetes-preserve-unknown-fields'))) {
    report(node.get('properties'), `is required ${why}, unless x-kubernetes-preserve-unknown-fields is true`);
  }
}

function checkOwnMetadata(metadata: Field, report: Report): void {
  const free = ['type', 'default', 'properties', 'example', 'externalDocs'];
  const keywords = metadata.entries.filter((keyword) => isSet(keyword) && !free.includes(keyword.name));
  const members = metadata.get('properties').entries.filter(({ name }) => name !== 'name' && name !== 'generateName');
  for (const field of [...keywords, ...members]) {
    report(field, 'must not be set, as a schema may restrict only the name and generateName of the metadata');
  }
}

function checkSelectable(version: Field, report: Report): void {
  const [list, schema] = [version.get('selectableFields'), schemaOf(version)];
  if (!schema) return;
  atMostItems(list, report, MOST_SELECTABLE);
  uniqueBy(list.items, 'jsonPath', report);
  for (const path of list.items.map((item) => item.get('jsonPath'))) {
    const found = path.string.includes('[') ? undefined : followFieldPath(path.string, schema);
    if (found?.path[0] === 'metadata' || !['string', 'boolean', 'integer'].includes(found?.schema.type ?? '')) {
      report(path, `is ${path.shown}, but must be the path of a string, boolean or integer field outside the metadata`);
    }
  }
}
