import { describe, expect, test } from '@jest/globals';
import { checkObjects } from '../../support/check.js';
import {
  definitionOf,
  INTEGER,
  keyed,
  listOf,
  mapOf,
  objectOf,
  outline,
  STRING,
  widget,
} from '../../support/definitions.js';
import { Repository } from '../../support/repository.js';

const context = definitionOf(
  objectOf({
    size: { ...INTEGER, default: 1 },
    zone: STRING,
    tags: mapOf(STRING),
    ports: listOf(objectOf({ id: STRING, number: INTEGER }, { required: ['id'] }), keyed('id')),
  }),
);
const configOf = (rule) => ({ 'custom-rules': [{ name: 'ours', kinds: ['example.com/Widget'], ...rule }] });
const check = (rule, base, head) =>
  checkObjects({ context, config: configOf(rule), base: base && widget(base), head: widget(head) });
const at = (path) => [`error custom/ours ${path}`.trim()];
const ports = (numbers) => ({ ports: Object.entries(numbers).map(([id, number]) => ({ id, number })) });

describe('immutable', () => {
  test.each([
    ['a create', 'spec.zone', undefined, { zone: 'a' }, []],
    ['a change elsewhere', 'spec.zone', { zone: 'a' }, { zone: 'a', size: 2 }, []],
    ['a change', 'spec.zone', { zone: 'a' }, { zone: 'b' }, at('spec.zone')],
    ['setting it', 'spec.zone', {}, { zone: 'b' }, at('spec.zone')],
    ['removing it', 'spec.zone', { zone: 'a' }, {}, at('spec.zone')],
    ['writing out its default', 'spec.size', {}, { size: 1 }, []],
    ['a change below', 'spec', { tags: { a: 'a' } }, { tags: { a: 'b' } }, at('spec.tags.a')],
    ['a new member', 'spec.tags.*', { tags: { a: 'a' } }, { tags: { a: 'a', b: 'b' } }, []],
    ['items that move', 'spec.ports[*].number', ports({ a: 1 }), ports({ b: 2, a: 1 }), []],
    [
      'one that also changes',
      'spec.ports[*].number',
      ports({ a: 1 }),
      ports({ b: 1, a: 2 }),
      at('spec.ports[1].number'),
    ],
    ['a path that the CRD lacks', 'spec.zoen', { zone: 'a' }, { zone: 'b' }, ['not checked']],
  ])('%s', async (_, path, base, head, outcomes) => {
    expect(outline(await check({ immutable: [path] }, base, head))).toEqual(outcomes);
  });
});

describe('expression', () => {
  const grows = 'object.spec.size >= oldObject.spec.size';
  const endless = `${'[1, 2, 3, 4, 5, 6, 7, 8, 9].all(n, '.repeat(9)}true${')'.repeat(9)}`;

  test.each([
    ['holds, with a default', 'object.spec.size == 1', undefined, {}, []],
    ['does not hold', 'object.spec.size < 3', undefined, { size: 3 }, at('')],
    [
      'did not hold on the base either',
      'object.spec.size < 3',
      { size: 3 },
      { size: 3, zone: 'a' },
      ['warning custom/ours'],
    ],
    ['reads an absent field', "object.spec.zone == 'a'", undefined, {}, at('')],
    ['allows an update', grows, { size: 2 }, { size: 3 }, []],
    ['refuses an update', grows, { size: 3 }, { size: 2 }, at('')],
    ['needs the old object, on a create', grows, undefined, {}, []],
    ['reads an absent field, on a create', "oldObject != null || object.spec.zone == 'a'", undefined, {}, at('')],
    ['refuses a create', 'oldObject != null', undefined, {}, at('')],
    ['gives no boolean', 'object.spec.size', undefined, {}, ['not checked']],
    ['takes too many steps', endless, undefined, {}, ['not checked']],
  ])('%s', async (_, expression, base, head, outcomes) => {
    expect(outline(await check({ expression }, base, head))).toEqual(outcomes);
  });

  test('has its own message, severity and place', async () => {
    const rule = { expression: 'false', message: 'Ask the\nplatform team', severity: 'warning', path: 'spec.zone' };
    const { findings } = await check(rule, undefined, { zone: 'a' });
    const message = expect.stringContaining('Ask the platform team.');
    expect(findings).toMatchObject([{ severity: 'warning', path: 'spec.zone', line: 7, message }]);
  });
});

describe('kinds', () => {
  test.each([
    ['Widget', at('')],
    ['other.example.com/Widget', []],
    ['apps/Deployment', []],
  ])('%s', async (kind, outcomes) => {
    expect(outline(await check({ kinds: [kind], expression: 'false' }, undefined, {}))).toEqual(outcomes);
  });

  test('a kind with no schema gets the rule, and still counts as not checked', async () => {
    const result = await checkObjects({ config: configOf({ expression: 'false' }), head: widget({}) });
    expect(outline(result)).toEqual([...at(''), 'not checked']);
  });

  test.each([
    { immutable: ['data'] },
    { immutable: ['stringData'] },
    { expression: 'false', path: 'stringData.a' },
    { expression: 'int(object.stringData.a) > 0' },
  ])('%j shows no value of a Secret', async (rule) => {
    const secret = (a) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { a } });
    const config = configOf({ kinds: ['core/Secret'], ...rule });
    const result = await checkObjects({ config, base: secret('hidden-1'), head: secret('hidden-2') });
    expect(result.findings).toMatchObject([{ rule: 'custom/ours' }]);
    expect(JSON.stringify(result)).not.toMatch(/hidden|aGlkZGVu/);
  });
});

describe('a mistake', () => {
  const config = (lines, kinds = 'Deployment', name = 'ours') =>
    `custom-rules:\n  - name: ${name}\n    kinds: [${kinds}]\n${lines.replace(/^/gm, '    ')}\n`;
  const sound = 'immutable: [spec]';

  test.each([
    [config(sound, 'Deployment', 'Our rule'), 2, 'name must be'],
    [config(sound, ''), 3, 'must name a kind'],
    [config(sound, 'deployments'), 3, 'must be a kind such as'],
    [config(sound, 'Deploymnet'), 3, 'write Deployment'],
    [config(sound, 'batch/Deployment'), 3, 'is not a kind of Kubernetes'],
    [config('message: Nothing'), 2, 'needs either immutable or expression'],
    [config(`${sound}\nexpression: "true"`), 2, 'needs either immutable or expression'],
    [config(`${sound}\npath: spec`), 5, 'goes only with expression'],
    [config(`${sound}\nseverity: fatal`), 5, 'cannot be "fatal"'],
    [config('imutable: [spec]'), 4, 'did you mean "immutable"?'],
    [config('immutable: []'), 4, 'must name a path'],
    [config('immutable:\n  - spec\n  - spec..a'), 6, 'must be a path such as'],
    [config('immutable: [spec.replcas]'), 4, 'did you mean "replicas"?'],
    [config('immutable: [spec.template.spec.containers.image]'), 4, 'needs [*] before "image"'],
    [config('expression: object.spec >'), 4, 'not valid CEL'],
    [config('expression: self.spec == 1'), 4, 'does not compile'],
    [config('expression: 1 + 1'), 4, 'must be of type bool'],
    [config('expression: "true"\npath: spec.*'), 5, 'must name one field'],
    [config(sound) + config(sound).replace(/.*\n/, ''), 5, 'is that of an earlier rule'],
  ])('%j is refused on line %i', async (text, line, reason) => {
    const { message } = await checkObjects({ config: text }).catch((error) => error);
    expect(message).toContain(`.preapply.yaml:${line}: `);
    expect(message).toContain(reason);
  });

  test('makes the command exit 2, even if no manifest changed', () => {
    const repository = new Repository({ '.preapply.yaml': config('expression: object.spec >') });
    const { status, stdout, stderr } = repository.preapply(['check']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^[^\n]*\.preapply\.yaml:4: custom-rules\[0\]\.expression does not compile[^\n]*\n$/);
  });
});
