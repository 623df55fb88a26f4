import { ruleTable } from '../../support/check.js';
import {
  definitionOf,
  INTEGER,
  keyed,
  listOf,
  mapOf,
  objectOf,
  OPEN,
  ruled,
  SET,
  STRING,
  versionOf,
} from '../../support/definitions.js';

const ROOT = 'spec.versions[0].schema.openAPIV3Schema';
const SPEC = `${ROOT}.properties.spec`;
const RULE = 'x-kubernetes-validations[0]';

const withSpec = (rest) => definitionOf(undefined, {}, rest);
const withVersion = (version) => definitionOf(undefined, version);
const named = (names) => withSpec({ names: { plural: 'widgets', kind: 'Widget', ...names } });
const withVersions = (...versions) => withSpec({ versions: versions.map((rest) => versionOf(STRING, rest)) });
const second = { name: 'v2', storage: false };

const accepts = (schema) => ({ head: definitionOf(schema) });
const refuses = (schema, below, message) => ({ head: definitionOf(schema), path: `${SPEC}.${below}`, message });

const official = withSpec({ group: 'a.k8s.io' });
const approval = { 'api-approved.kubernetes.io': 'unapproved, an experiment' };

ruleTable('crd/names', {
  valid: {
    'short names and categories': { head: named({ shortNames: ['w'], categories: ['all'] }) },
    'a group of Kubernetes, annotated': {
      head: { ...official, metadata: { ...official.metadata, annotations: approval } },
    },
  },
  invalid: {
    'a name that is not the plural and the group': { head: named({ plural: 'gadgets' }), path: 'metadata.name' },
    'a group with no dot': { head: withSpec({ group: 'shop' }), path: 'spec.group' },
    'a group of Kubernetes': { head: official, message: 'belongs to Kubernetes' },
    'an unknown scope': { head: withSpec({ scope: 'Global' }), path: 'spec.scope' },
    'a short name in capitals': { head: named({ shortNames: ['W'] }), path: 'spec.names.shortNames[0]' },
    'a list kind that is the kind': { head: named({ listKind: 'Widget' }), path: 'spec.names.listKind' },
    preserveUnknownFields: { head: withSpec({ preserveUnknownFields: true }), path: 'spec.preserveUnknownFields' },
  },
});

ruleTable('crd/immutable-definition', {
  valid: { 'a new short name': { base: named(), head: named({ shortNames: ['w'] }) } },
  invalid: {
    'another scope': { base: named(), head: withSpec({ scope: 'Cluster' }), path: 'spec.scope' },
    'another kind': { base: named(), head: named({ kind: 'Gadget' }), path: 'spec.names.kind' },
  },
});

ruleTable('crd/versions', {
  valid: { 'two versions': { head: withVersions({}, second) } },
  invalid: {
    'no version': { head: withVersions(), path: 'spec.versions' },
    'a repeated name': { head: withVersions({}, { storage: false }), path: 'spec.versions[1].name' },
    'two stored versions': { head: withVersions({}, { name: 'v2' }), path: 'spec.versions[1].storage' },
    'no stored version': { head: withVersions(second), path: 'spec.versions[0].storage' },
    'no schema': { head: withVersion({ schema: undefined }), path: ROOT },
    'a warning for a version that is not deprecated': { head: withVersion({ deprecationWarning: 'Old' }) },
    'a column of an unknown type': {
      head: withVersion({ additionalPrinterColumns: [{ name: 'Size', type: 'int', jsonPath: '.spec.size' }] }),
      path: 'spec.versions[0].additionalPrinterColumns[0].type',
    },
    'replicas outside the spec': {
      head: withVersion({ subresources: { scale: { specReplicasPath: '.size', statusReplicasPath: '.status.size' } } }),
      path: 'spec.versions[0].subresources.scale.specReplicasPath',
    },
  },
});

ruleTable('crd/dropped-version', {
  valid: {
    'storing another version': { base: withVersions({}), head: withVersions({ storage: false }, { name: 'v2' }) },
  },
  invalid: {
    'dropping the stored version': { base: withVersions({}), head: withVersions({ name: 'v2' }) },
    'dropping another': { base: withVersions({}, second), head: withVersions({}), severity: 'warning' },
    'ceasing to serve one': {
      base: withVersions({}, second),
      head: withVersions({}, { ...second, served: false }),
      severity: 'warning',
    },
  },
});

const converting = (strategy, conversionReviewVersions) => {
  const clientConfig = { service: { namespace: 'shop', name: 'convert' } };
  const webhook = conversionReviewVersions && { clientConfig, conversionReviewVersions };
  return { head: withSpec({ conversion: { strategy, webhook } }) };
};

ruleTable('crd/conversion', {
  valid: { 'a webhook': converting('Webhook', ['v1']), 'no conversion': converting('None') },
  invalid: {
    'a strategy with no webhook': converting('Webhook'),
    'a webhook with no strategy': converting('None', ['v1']),
    'only unknown review versions': converting('Webhook', ['v2']),
  },
});

const item = (name, rest) => objectOf({ name }, rest);
const atRoot = (root, rest) => withVersion({ schema: { openAPIV3Schema: root }, ...rest });

ruleTable('crd/structural-schema', {
  valid: {
    'no type where fields are preserved': accepts(OPEN),
    'int-or-string with its two forms': accepts({ 'x-kubernetes-int-or-string': true, anyOf: [INTEGER, STRING] }),
    'alternatives that only narrow': accepts(item(STRING, { oneOf: [{ required: ['name'] }] })),
    'a key that has a default': accepts(listOf(item({ ...STRING, default: 'a' }), keyed('name'))),
  },
  invalid: {
    'no type': refuses({ minimum: 1 }, 'type'),
    'an unknown type': refuses({ type: 'int' }, 'type'),
    'a list with no items': refuses({ type: 'array' }, 'items'),
    'a reference': refuses({ ...STRING, $ref: '#/a' }, '$ref'),
    uniqueItems: refuses(listOf(STRING, { uniqueItems: true }), 'uniqueItems'),
    'properties in a map': refuses(mapOf(STRING, { properties: { a: STRING } }), 'additionalProperties'),
    'a look-ahead': refuses({ ...STRING, pattern: '(?=a)' }, 'pattern', 'RE2'),
    'a type in an alternative': refuses({ ...STRING, anyOf: [STRING] }, 'anyOf[0].type'),
    'an optional key': refuses(listOf(item(STRING), keyed('name')), 'x-kubernetes-list-map-keys[0]', 'required'),
    'a key that is no field': refuses(listOf(item(STRING), keyed('id')), 'x-kubernetes-list-map-keys[0]'),
    'a set of objects that are not atomic': refuses(listOf(item(STRING), SET), 'items.x-kubernetes-map-type'),
    'a root that is no object': { head: atRoot(STRING), path: `${ROOT}.type` },
    'limits on labels': {
      head: atRoot(objectOf({ metadata: objectOf({ labels: mapOf(STRING) }) })),
      path: `${ROOT}.properties.metadata.properties.labels`,
    },
    'selecting by an object': { head: withVersion({ selectableFields: [{ jsonPath: '.spec' }] }) },
  },
});

ruleTable('crd/invalid-default', {
  valid: { 'a default that keeps its rule': accepts(ruled({ ...INTEGER, default: 1 }, 'self > 0')) },
  invalid: {
    'a wrong type': refuses({ ...INTEGER, default: '1' }, 'default'),
    'a value outside the enum': refuses({ ...STRING, enum: ['a'], default: 'b' }, 'default'),
    'an unknown field': refuses(item(STRING, { default: { id: 'a' } }), 'default.id'),
    'a default that breaks its rule': refuses(ruled({ ...INTEGER, default: 0 }, 'self > 0'), 'default'),
  },
});

const frozen = ruled(INTEGER, 'self == oldSelf');
const pairwise = (limits) => ruled(listOf(INTEGER, limits), 'self.all(a, self.exists_one(b, a == b))');
const usingSemver = (kubernetes) => ({
  ...accepts(ruled({ ...STRING, maxLength: 9 }, 'isSemver(self)')),
  config: { versions: { kubernetes } },
});

ruleTable('crd/invalid-rule', {
  valid: {
    'oldSelf in a keyed list': accepts(listOf(item(frozen, { required: ['name'] }), { maxItems: 9, ...keyed('name') })),
    'nested loops over a short list': accepts(pairwise({ maxItems: 99 })),
    'the text of an int-or-string': accepts(ruled({ 'x-kubernetes-int-or-string': true }, 'isQuantity(string(self))')),
    'a function that the release before had': usingSemver('1.34'),
  },
  invalid: {
    'a syntax error': refuses(ruled(INTEGER, 'self >'), `${RULE}.rule`, 'not valid CEL'),
    'an unknown field': refuses(ruled(item(STRING), 'has(self.id)'), `${RULE}.rule`, 'does not compile'),
    'a rule that gives no boolean': refuses(ruled(INTEGER, 'self'), `${RULE}.rule`, 'type bool'),
    'a message that gives no string': refuses(
      ruled(INTEGER, { rule: 'true', messageExpression: 'self' }),
      `${RULE}.messageExpression`,
    ),
    'a fieldPath that leads nowhere': refuses(
      ruled(item(STRING), { rule: 'true', fieldPath: '.id' }),
      `${RULE}.fieldPath`,
    ),
    'oldSelf in a plain list': refuses(listOf(frozen), `items.${RULE}.rule`, 'no keys'),
    'optionalOldSelf with no oldSelf': refuses(
      ruled(INTEGER, { rule: 'true', optionalOldSelf: true }),
      `${RULE}.optionalOldSelf`,
    ),
    'nested loops over a list of any length': refuses(pairwise(), `${RULE}.rule`, 'estimated cost'),
    'the text of an integer': refuses(ruled(INTEGER, 'isQuantity(string(self))'), `${RULE}.rule`, 'estimated cost'),
    'a function that is too new': { ...usingSemver('1.32'), message: 'from Kubernetes 1.34' },
  },
});
