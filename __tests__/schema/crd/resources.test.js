import { describe, expect, test } from '@jest/globals';
import { checkObjects } from '../../support/check.js';
import {
  definitionOf,
  INTEGER,
  keyed,
  listOf,
  mapOf,
  objectOf,
  OPEN,
  outline,
  ruled,
  SET,
  STRING,
  widget,
} from '../../support/definitions.js';

/** Checks a Widget whose `spec.x` has the schema. With a `base`, it is an update from that value. */
function check(schema, value, { base, ...config } = {}) {
  return checkObjects({
    context: definitionOf(objectOf({ x: schema, other: INTEGER })),
    base: base === undefined ? undefined : widget({ x: base, other: 1 }),
    head: widget({ x: value, other: 2 }),
    config: { apply: 'client-side', ...config },
  });
}

/** A row is a name, a schema, a value, the one outcome if there is any, and the options of `check`. */
function table(title, rows) {
  describe(title, () => {
    for (const [name, schema, value, outcome, options] of rows) {
      test(name, async () => expect(outline(await check(schema, value, options))).toEqual(outcome ? [outcome] : []));
    }
  });
}

const PASSES = undefined;
const error =
  (rule) =>
  (below = '') =>
    `error ${rule} spec.x${below}`;
const unknown = error('kubernetes/unknown-field');
const mistyped = error('kubernetes/wrong-type');
const invalid = error('crd/invalid-value');
const missing = error('crd/required-field');
const repeated = error('crd/duplicate-item');
const embedding = error('crd/embedded-resource');
const broken = error('crd/validation-rule');
const changed = error('crd/transition-rule');

const serverSide = { apply: 'server-side' };
const few = { maxItems: 9 };
const word = { type: 'string', maxLength: 9 };
const positive = { type: 'integer', minimum: 1 };
const needsA = (a) => objectOf({ a }, { required: ['a'] });
const ports = (number) =>
  listOf(objectOf({ name: word, number }, { required: ['name'] }), { ...few, ...keyed('name') });
const port = (name, number) => ({ name, number });

table('pruning', [
  ['an unknown field', objectOf({ a: STRING }), { b: 1 }, unknown('.b')],
  ['one in an item', listOf(objectOf({ a: STRING })), [{}, { b: 1 }], unknown('[1].b')],
  ['one in an object that has no properties', { type: 'object' }, { b: 1 }, unknown('.b')],
  ['one named as a member of every object', objectOf({ a: STRING }), { constructor: 1 }, unknown('.constructor')],
  ['a null one', objectOf({ a: STRING }), { b: null }, PASSES],
  ['a null one, server-side', objectOf({ a: STRING }), { b: null }, unknown('.b'), serverSide],
  ['a null one that server-side apply drops', { type: 'object' }, { b: null }, PASSES, serverSide],
  ['any key of a map', mapOf(INTEGER), { b: 1 }, PASSES],
  ['preserved fields', OPEN, { b: { c: [1] } }, PASSES],
  ['a declared field beside preserved ones', objectOf({ a: STRING }, OPEN), { a: 1, b: 1 }, mistyped('.a')],
  [
    'pruning resumes in a declared field',
    objectOf({ a: needsA(STRING) }, OPEN),
    { a: { a: '', b: 1 } },
    unknown('.a.b'),
  ],
]);

table('types', [
  ['a quoted number', INTEGER, '1', mistyped()],
  ['a fraction for an integer', INTEGER, 1.5, mistyped()],
  ['an integer for a number', { type: 'number' }, 1, PASSES],
  ['a value of a map', mapOf(STRING), { a: true }, mistyped('.a')],
  ['an integer for int-or-string', { 'x-kubernetes-int-or-string': true }, 1, PASSES],
  ['a string for int-or-string', { 'x-kubernetes-int-or-string': true }, '1%', PASSES],
  ['a boolean for int-or-string', { 'x-kubernetes-int-or-string': true }, true, mistyped()],
]);

table('defaults and nulls', [
  ['a required field', needsA(STRING), {}, missing('.a')],
  ['a default fills a required field', needsA({ ...STRING, default: 'a' }), {}, PASSES],
  ['a default replaces a null', needsA({ ...STRING, default: 'a' }), { a: null }, PASSES],
  ['a rule sees the default', ruled(objectOf({ a: { ...INTEGER, default: 1 } }), 'self.a == 1'), {}, PASSES],
  ['a null is dropped', STRING, null, PASSES],
  ['a dropped null is missing', needsA(STRING), { a: null }, missing('.a')],
  ['server-side apply keeps a null', STRING, null, mistyped(), serverSide],
  ['a nullable null', needsA({ ...STRING, nullable: true }), { a: null }, PASSES, serverSide],
  ['a null item', listOf(STRING), [null], mistyped('[0]')],
  ['a nullable item', listOf({ ...STRING, nullable: true }), [null], PASSES],
]);

const aOrB = { ...objectOf({ a: INTEGER, b: INTEGER }), oneOf: [{ required: ['a'] }, { required: ['b'] }] };

describe.each([
  ['enum', { ...STRING, enum: ['a'] }, 'a', 'A'],
  ['pattern', { ...STRING, pattern: '\\pL[[:digit:]]$' }, '-é1', 'é1\n'],
  ['maxLength', { ...STRING, maxLength: 2 }, '😀😀', 'abc'],
  ['minLength', { ...STRING, minLength: 1 }, 'a', ''],
  ['minimum', positive, 1, 0],
  ['exclusiveMaximum', { type: 'number', maximum: 1, exclusiveMaximum: true }, 0.5, 1],
  ['multipleOf', { type: 'number', multipleOf: 0.1 }, 0.3, 0.35],
  ['minItems', listOf(INTEGER, { minItems: 1 }), [1], []],
  ['maxProperties', mapOf(INTEGER, { maxProperties: 1 }), { a: 1 }, { a: 1, b: 1 }],
  ['oneOf, with none', aOrB, { a: 1 }, {}],
  ['oneOf, with two', aOrB, { b: 1 }, { a: 1, b: 1 }],
  ['anyOf', { ...INTEGER, anyOf: [{ maximum: 1 }, { minimum: 9 }] }, 9, 5],
  ['allOf', { ...INTEGER, allOf: [{ minimum: 1 }, { maximum: 9 }] }, 9, 10],
  ['not', { ...STRING, not: { enum: ['a'] } }, 'b', 'a'],
  ...[
    ['byte', 'aGk=', 'aGk'],
    ['cidr', '10.0.0.1/8', '10.0.0.0/33'],
    ['date', '2024-02-29', '2023-02-29'],
    ['date-time', '2024-02-29T12:00:00+01:00', '2024-02-29T12:00:00'],
    ['duration', '2d', 'soon'],
    ['email', 'Shop <shop@example.com>', 'shop.example.com'],
    ['hostname', 'shop.example.com', 'shop_1.example.com'],
    ['ipv4', '10.0.0.1', '10.0.0.256'],
    ['ipv6', '2001:db8::1', '10.0.0.1'],
    ['k8s-short-name', 'a-b', 'a.b'],
    ['mac', '00:00:5e:00:53:01', '00:00:5e:00:53'],
    ['uri', '/path', 'example.com'],
    ['uuid', '123e4567e89b12d3a456426614174000', '123e4567'],
  ].map(([format, ...values]) => [`format ${format}`, { ...STRING, format }, ...values]),
])('%s', (_, schema, good, bad) => {
  test(`allows ${JSON.stringify(good)}`, async () => expect(outline(await check(schema, good))).toEqual([]));
  test(`refuses ${JSON.stringify(bad)}`, async () => expect(outline(await check(schema, bad))).toEqual([invalid()]));
});

const byProtocol = listOf(objectOf({ protocol: { ...STRING, default: 'TCP' } }), keyed('protocol'));

table('list types', [
  ['a plain list repeats an item', listOf(STRING), ['a', 'a'], PASSES],
  ['a set does', listOf(STRING, SET), ['a', 'b', 'a'], repeated('[2]')],
  ['a keyed list repeats a key', ports(INTEGER), [port('a', 1), port('a', 2)], repeated('[1].name')],
  ['it repeats another field', ports(INTEGER), [port('a', 1), port('b', 1)], PASSES],
  ['it repeats a default', byProtocol, [{}, { protocol: 'TCP' }], repeated('[1].protocol')],
]);

const embedded = { type: 'object', 'x-kubernetes-embedded-resource': true, ...OPEN };
const inner = { apiVersion: 'v1', kind: 'ConfigMap' };

table('embedded resources', [
  ['one with no name', embedded, { ...inner, data: {} }, PASSES],
  ['one with no kind', embedded, { apiVersion: 'v1' }, embedding('.kind')],
  ['a malformed API version', embedded, { ...inner, apiVersion: 'a/b/c' }, embedding('.apiVersion')],
  ['a bad label', embedded, { ...inner, metadata: { labels: { a: 'b c' } } }, embedding('.metadata.labels.a')],
  ['unknown metadata', embedded, { ...inner, metadata: { lables: {} } }, unknown('.metadata.lables')],
]);

const reworded = ruled(objectOf({ a: INTEGER }), { rule: 'self.a > 0', fieldPath: '.a' });

table('rules', [
  ['one that holds', ruled(INTEGER, 'self > 0'), 1, PASSES],
  ['one that does not', ruled(INTEGER, 'self > 0'), 0, broken()],
  ['one on each item', listOf(ruled(INTEGER, 'self > 0'), few), [1, 0], broken('[1]')],
  ['one on an absent field', ruled(INTEGER, 'false'), undefined, PASSES],
  ['one that reads an absent field', ruled(objectOf({ a: INTEGER }), 'self.a > 0'), {}, broken()],
  ['fieldPath', reworded, { a: 0 }, broken('.a')],
  ['none runs on a mistyped value', reworded, { a: 'one' }, mistyped('.a')],
  ['one that we cannot evaluate', ruled(INTEGER, 'self.laterFunction()'), 1, 'not checked'],
]);

const frozen = (schema) => ruled(schema, 'self == oldSelf');
const startsAtOne = ruled(INTEGER, { rule: 'oldSelf.hasValue() || self == 1', optionalOldSelf: true });
const frozenDefault = objectOf({ a: frozen({ ...INTEGER, default: 1 }) });

table('transition rules', [
  ['a create', frozen(INTEGER), 1, PASSES],
  ['the same value', frozen(INTEGER), 1, PASSES, { base: 1 }],
  ['another value', frozen(INTEGER), 2, changed(), { base: 1 }],
  ['the leaf that changed', frozen(mapOf(INTEGER)), { a: 1, b: 2 }, changed('.b'), { base: { a: 1, b: 1 } }],
  ['a field that is added', objectOf({ a: frozen(INTEGER) }), { a: 1 }, PASSES, { base: {} }],
  ['a field that is removed', objectOf({ a: frozen(INTEGER) }), {}, PASSES, { base: { a: 1 } }],
  ['a default that is written out', frozenDefault, { a: 1 }, PASSES, { base: {} }],
  ['a default that is replaced', frozenDefault, { a: 2 }, changed('.a'), { base: {} }],
  ['a set in another order', frozen(listOf(INTEGER, { ...few, ...SET })), [2, 1], PASSES, { base: [1, 2] }],
  ['keyed items that move', ports(frozen(INTEGER)), [port('b', 2), port('a', 1)], PASSES, { base: [port('a', 1)] }],
  [
    'a keyed item that moves and changes',
    ports(frozen(INTEGER)),
    [port('b', 1), port('a', 2)],
    changed('[1].number'),
    { base: [port('a', 1)] },
  ],
  ['optionalOldSelf on a create', startsAtOne, 2, broken()],
  ['optionalOldSelf on an update', startsAtOne, 2, PASSES, { base: 1 }],
]);

test.each([
  [{}, '"self > 0"'],
  [{ message: 'too few' }, '"too few"'],
  [{ message: 'too few', messageExpression: "'%d is too few'.format([self])" }, '"0 is too few"'],
  [{ message: 'too few', messageExpression: "'%d'.format([1 / self])" }, '"too few"'],
])('a rule with %j says %s', async (wording, said) => {
  const { findings } = await check(ruled(INTEGER, { rule: 'self > 0', ...wording }), 0);
  expect(findings[0].message).toContain(`breaks a rule of its CRD: ${said}`);
});

describe('a change that tightens the CRD', () => {
  async function tighten(loose, tight, base, head, kubernetes = '1.34') {
    const side = (schema, x, other) => [definitionOf(objectOf({ x: schema, other: INTEGER })), widget({ x, other })];
    const config = { apply: 'client-side', versions: { kubernetes } };
    return outline(await checkObjects({ base: side(loose, base, 1), head: side(tight, head, 2), config }));
  }
  const overlooked = (line) => line.replace('error', 'warning');

  test.each([
    ['an unchanged value', INTEGER, positive, 0, 0, overlooked(invalid())],
    ['a changed value', INTEGER, positive, 0, -1, invalid()],
    ['an unchanged value under a rule', INTEGER, ruled(INTEGER, 'self > 0'), 0, 0, overlooked(broken())],
    ['an unchanged value under a transition rule', INTEGER, ruled(INTEGER, 'self > oldSelf'), 0, 0, changed()],
    ['an unchanged object', objectOf({ a: STRING }), needsA(STRING), {}, {}, overlooked(missing('.a'))],
    ['an item of an unchanged list', listOf(INTEGER), listOf(positive), [0], [0], overlooked(invalid('[0]'))],
    ['an item of a list that grows', listOf(INTEGER), listOf(positive), [0], [0, 1], invalid('[0]')],
    [
      'an item of a keyed list that grows',
      ports(INTEGER),
      ports(positive),
      [port('a', 0)],
      [port('b', 1), port('a', 0)],
      overlooked(invalid('[1].number')),
    ],
  ])('%s', async (_, loose, tight, base, head, outcome) => {
    expect(await tighten(loose, tight, base, head)).toEqual([outcome]);
  });

  test('before 1.30, an unchanged value is refused', async () => {
    expect(await tighten(INTEGER, positive, 0, 0, '1.29')).toEqual([invalid()]);
  });
});

describe('versions and subresources', () => {
  const counts = objectOf({ size: INTEGER });
  const schema = { openAPIV3Schema: objectOf({ spec: counts, status: objectOf({ size: positive }) }) };
  const scale = { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' };

  test.each([
    ['a version that the CRD lacks', {}, { apiVersion: 'example.com/v2' }, ['error crd/version-not-served apiVersion']],
    ['one that is not served', { served: false }, {}, ['error crd/version-not-served apiVersion']],
    ['a deprecated one', { deprecated: true }, {}, ['warning crd/deprecated-version apiVersion']],
    ['a status', { schema }, { status: { size: 0 } }, ['error crd/invalid-value status.size']],
    ['a status that is a subresource', { schema, subresources: { status: {} } }, { status: { size: 0 } }, []],
    ['replicas below zero', { subresources: { scale } }, { spec: { size: -1 } }, ['error crd/invalid-value spec.size']],
  ])('%s', async (_, version, rest, outcomes) => {
    const result = await checkObjects({ context: definitionOf(counts, version), head: widget({}, rest) });
    expect(outline(result)).toEqual(outcomes);
  });
});

describe('bounds on work', () => {
  const numbers = Array.from({ length: 400 }, (_, n) => n);
  const cubic = 'self.all(a, self.all(b, self.all(c, a + b + c >= 0)))';
  const doubling = `[self]${'.map(s, s + s + s + s)'.repeat(20)}[0] == ''`;
  const huge = '(?:[a-z]{1,999}x?y?z?)!'.repeat(20);

  test.each([
    ['nested loops', ruled(listOf(INTEGER), cubic), numbers, 'it takes too many steps'],
    ['a string that keeps growing', ruled(STRING, doubling), 'a', 'it takes too many steps'],
    ['deep nesting', ruled(INTEGER, `${'('.repeat(9000)}true${')'.repeat(9000)}`), 1, 'not evaluated'],
    ['a huge pattern on a long text', { ...STRING, pattern: huge }, 'a'.repeat(100_000), 'too slow for this value'],
    ['the same in a rule', ruled(STRING, `self.matches('${huge}')`), 'a'.repeat(10_000), 'would take too long'],
  ])('%s: not checked, with the reason', async (_, schema, value, reason) => {
    const { findings, skipped } = await check(schema, value);
    expect(findings).toEqual([]);
    expect(skipped).toEqual([expect.objectContaining({ reason: expect.stringContaining(reason) })]);
  });

  const text = `${'a'.repeat(5000)}!`;
  table('a pattern that would make a backtracking engine hang', [
    ['in a schema', { ...STRING, pattern: '^(a+)+$' }, text, invalid()],
    ['in a rule', ruled({ ...STRING, maxLength: 9000 }, "self.matches('^(a|aa)*$')"), text, broken()],
  ]);

  test.each(['email', 'hostname', 'uri', 'duration', 'byte', 'date-time'])(
    'the format %s gives its answer on a long text',
    async (format) => {
      const result = await check({ ...STRING, format }, `${'a.a-a "a" (a)'.repeat(2000)}!`);
      expect(outline(result)).toEqual([invalid()]);
    },
  );
});
