import { describe, expect, test } from '@jest/globals';
import { CLAIM, comments, deployment, misspelt, UNKNOWN_KIND } from '../github/manifests.js';
import { checkFiles } from '../support/check.js';

const IMMUTABLE = 'kubernetes/immutable-field';
const UNKNOWN = 'kubernetes/unknown-field';
const [cart, basket, search] = [deployment(), deployment({ app: 'basket' }), deployment({ name: 'search' })];
const list = (text) => `apiVersion: v1\nkind: List\nitems:\n- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`;
const brief = ({ findings }) => findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`);
const table = (rows) =>
  test.each(rows)('%s', async (_, setup, expected) => expect(brief(await checkFiles(setup))).toEqual(expected));
const edit = (before, after, more) => ({ base: { 'a.yaml': before }, head: { 'a.yaml': after }, ...more });

describe('pairing', () => {
  table([
    ['a renamed file', { base: { 'a.yaml': cart }, head: { 'b.YML': basket } }, [`error ${IMMUTABLE} b.YML:10`]],
    ['a move', { base: { 'x/a.yaml': cart }, head: { 'y/a.yaml': basket } }, [`error ${IMMUTABLE} y/a.yaml:10`]],
    [
      'a split file',
      { base: { 'a.yaml': [search, cart] }, head: { 'a.yaml': search, 'b.yaml': basket } },
      [`error ${IMMUTABLE} b.yaml:10`],
    ],
    [
      'merged files',
      { base: { 'a.yaml': search, 'b.yaml': cart }, head: { 'a.yaml': [search, basket] } },
      [`error ${IMMUTABLE} a.yaml:29`],
    ],
    ['a List', edit(cart, list(basket)), [`error ${IMMUTABLE} a.yaml:13`]],
    ['a copy in another scope', { both: { 'x/a.yaml': cart }, head: { 'y/a.yaml': basket } }, []],
    ['a move to two scopes', { base: { 'x/a.yaml': cart }, head: { 'y/a.yaml': basket, 'z/a.yaml': basket } }, []],
    ['another namespace', edit(cart, basket.replace('shop', 'store')), []],
    ['a moved claim', { base: { 'x/a.yaml': CLAIM }, head: { 'y/a.yaml': CLAIM } }, []],
    [
      'a copy in its own scope',
      { both: { 'a.yaml': cart }, head: { 'b.yaml': cart } },
      ['error yaml/duplicate-object b.yaml:4'],
    ],
  ]);
});

describe('files', () => {
  table([
    ['a manifest that breaks', edit(CLAIM, 'a: b: c'), ['error yaml/syntax a.yaml:1']],
    ['a manifest that loses its kind', edit(cart, cart.replace(/kind.*\n/, '')), ['error yaml/not-an-object a.yaml:1']],
    ['a new manifest that is broken', { head: { 'a.yaml': `${cart}a: b: c` } }, ['error yaml/syntax a.yaml:19']],
    ['a manifest that was broken', edit(`${cart}a: b: c`, `${basket}a: b: c`), ['warning yaml/syntax a.yaml:19']],
    ['other YAML that is broken', { head: { 'a.yaml': 'jobs: a: b', 'b.json': '[1' } }, []],
    ['a kubeconfig', { head: { 'a.yaml': 'apiVersion: v1\nkind: Config\nclusters: []\n' } }, []],
    [
      'a broken file beside another fault',
      { head: { 'a.yaml': `${cart}a: b: c`, 'b.yaml': misspelt('b') } },
      ['error yaml/syntax a.yaml:19', `error ${UNKNOWN} b.yaml:7`],
    ],
    [
      'CRLF, a byte order mark and empty documents',
      edit(cart, `\ufeff---\n---\n${basket}---\n`.replaceAll('\n', '\r\n')),
      [`error ${IMMUTABLE} a.yaml:12`],
    ],
    ['a key twice', edit(cart, `${cart}kind: Deployment\n`), ['warning yaml/duplicate-key a.yaml:19']],
  ]);

  test('a kind with no schema and a link are listed as not checked', async () => {
    const { skipped, summary } = await checkFiles({ head: { 'a.yaml': UNKNOWN_KIND, 'b.yaml': { link: '../b' } } });
    expect(skipped.map(({ file }) => file)).toEqual(['a.yaml', 'b.yaml']);
    expect(summary).toMatchObject({ passed: true, checked: 0, notChecked: 2 });
  });

  test('a flood of warnings is cut short, and hides no error', async () => {
    const { summary } = await checkFiles({ head: { 'a.yaml': misspelt('cart') + 'kind: Deployment\n'.repeat(6000) } });
    expect(summary).toMatchObject({ errors: 1, warnings: 4999, notChecked: 1 });
  });

  test('a change of form alone judges nothing', async () => {
    expect(await checkFiles(edit(cart, comments(2) + cart))).toMatchObject({ changes: [], summary: { checked: 0 } });
  });
});

describe('severity', () => {
  const waived = (text, reason = 'planned') => text.replace('  selector:', `  selector: # preapply-allow: ${reason}`);
  const forced = (text) => text.replace('shop', 'shop\n  annotations: {kustomize.toolkit.fluxcd.io/force: enabled}');
  const waivedTypo = deployment({ replicas: 'replica: 2 # preapply-allow: a fork has it' });
  table([
    [
      'a fault of the base',
      edit(misspelt('cart'), misspelt('cart', { extra: ['tty: true'] })),
      [`warning ${UNKNOWN} a.yaml:7`],
    ],
    [
      'a new fault beside one of the base',
      edit(misspelt('cart'), misspelt('cart', { extra: ['ttty: true'] })),
      [`error ${UNKNOWN} a.yaml:19`, `warning ${UNKNOWN} a.yaml:7`],
    ],
    [
      'a fault of the base, in an audit',
      edit(misspelt('cart'), misspelt('cart'), { all: true }),
      [`error ${UNKNOWN} a.yaml:7`],
    ],
    ['a new waiver', edit(cart, waived(basket)), [`notice ${IMMUTABLE} a.yaml:10`]],
    ['an old waiver of an immutable field', edit(waived(cart), waived(basket)), [`error ${IMMUTABLE} a.yaml:10`]],
    ['an old waiver with a new reason', edit(waived(cart), waived(basket, 'again')), [`notice ${IMMUTABLE} a.yaml:10`]],
    [
      'an old waiver in a renamed file',
      { base: { 'a.yaml': waived(cart) }, head: { 'b.yaml': waived(basket) } },
      [`error ${IMMUTABLE} b.yaml:10`],
    ],
    [
      'an old waiver of another fault',
      edit(waivedTypo, `${waivedTypo}          tty: true\n`),
      [`notice ${UNKNOWN} a.yaml:7`],
    ],
    ['a forbidden waiver', edit(cart, waived(basket), { config: 'waivers: false' }), [`error ${IMMUTABLE} a.yaml:10`]],
    ['force, on an update', edit(cart, forced(basket)), [`warning ${IMMUTABLE} a.yaml:11`]],
    ['force, on an invalid spec', edit(cart, forced(misspelt('cart'))), [`error ${UNKNOWN} a.yaml:8`]],
  ]);

  const outcomes = { error: edit(cart, basket), warning: edit(CLAIM, null), skip: edit(null, UNKNOWN_KIND) };
  test.each([
    [{}, ['error']],
    [{ failOn: 'warning' }, ['error', 'warning']],
    [{ strict: true }, ['error', 'skip']],
    [{ config: 'strict: true\nfail-on: warning' }, ['error', 'warning', 'skip']],
    [{ config: 'strict: true', failOn: 'never' }, []],
  ])('%j fails on %j', async (options, expected) => {
    const failing = [];
    for (const [name, setup] of Object.entries(outcomes))
      if (!(await checkFiles({ ...setup, ...options })).summary.passed) failing.push(name);
    expect(failing).toEqual(expected);
  });
});

test('a fingerprint survives moved lines and a renamed file, and tells findings apart', async () => {
  const prints = async (head) => (await checkFiles({ head })).findings.map(({ fingerprint }) => fingerprint).sort();
  const first = await prints({ 'a.yaml': [misspelt('a'), misspelt('b')] });
  expect(await prints({ 'b.yaml': [comments(3) + misspelt('b'), misspelt('a')] })).toEqual(first);
  expect(new Set(first).size).toBe(2);
});

describe('no value of a Secret is in the result', () => {
  const secret = (body) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n${body}\n`;
  const locked = (value) => secret(`immutable: true\nstringData:\n  password: ${value}`);
  test.each([
    ['not base64', null, secret('data:\n  password: hunter2!')],
    ['of the wrong type', null, secret('stringData:\n  password: [hunter2]')],
    ['in place of the map', null, secret('stringData: hunter2')],
    ['under a misspelt key', null, secret('stringdata: {password: hunter2}')],
    ['written twice', null, secret('stringData:\n  a: hunter2\n  a: hunter2')],
    ['on a broken line', null, secret('stringData:\n  password: hunter2: x')],
    [
      'that is not JSON',
      null,
      secret('type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: hunter2'),
    ],
    ['changed while immutable', locked('hunter2'), locked('hunter2x')],
    ['in a document without a kind', null, 'stringData: {a: hunter2}\napiVersion: v1\nmetadata: {name: login}\n'],
    [
      'on one line with another object',
      null,
      '{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter2}}, {apiVersion: v1, kind: Namespace, metadata: {name: A}}]}',
    ],
  ])('%s', async (_, before, after) => {
    const result = await checkFiles(edit(before, after));
    expect(result.findings.length).toBeGreaterThan(0);
    expect(JSON.stringify(result)).not.toMatch(/hunter2|aHVudGVyM/);
  });
});
