import { describe, expect, test } from '@jest/globals';
import { deployment, misspelt } from '../github/manifests.js';
import { checkFiles } from '../support/check.js';

const head = { 'apps/cart/a.yaml': misspelt('cart'), 'apps/.old/b.yaml': misspelt('old') };
const severities = async (setup) =>
  Object.fromEntries(
    (await checkFiles({ head, ...setup })).findings.map(({ file, severity }) => [file.at(-6), severity]),
  );

describe('settings', () => {
  test.each([
    ['', { a: 'error', b: 'error' }],
    ['# Nothing yet.\nrules:\n  # none\n', { a: 'error', b: 'error' }],
    ['\ufeffrules:\r\n  kubernetes/unknown-field: off\r\n', {}],
    ['rules: {"*": notice, "kubernetes/*": warning}', { a: 'warning', b: 'warning' }],
    ['rules: {kubernetes/unknown-field: notice, "kubernetes/*": "off"}', { a: 'notice', b: 'notice' }],
    ['overrides: [{paths: [apps/cart], rules: {"*": warning}}]', { a: 'warning', b: 'error' }],
    ['overrides: [{paths: [apps], rules: {"*": off}}, {paths: ["**/b.yaml"], rules: {"*": notice}}]', { b: 'notice' }],
    ['ignore: [./apps/cart/]', { b: 'error' }],
    ['ignore: ["apps/*", "!apps/cart"]', { a: 'error' }],
  ])('%j', async (config, expected) => expect(await severities({ config })).toEqual(expected));

  test('.preapply.yml serves too', async () => {
    expect(await severities({ both: { '.preapply.yml': 'ignore: [apps]' } })).toEqual({});
  });

  test.each([
    ['1.30', undefined],
    ['1.34.9', undefined],
    ['1.40', [expect.stringMatching(/is 1\.40, newer .* checked as 1\.34/)]],
    ['1.27', [expect.stringMatching(/is 1\.27, older .* as in 1\.29/)]],
  ])('the release %s is read as written, and noted if we do not know it', async (release, notes) => {
    const { summary } = await checkFiles({ config: `versions: {kubernetes: ${release}}` });
    expect(summary.notes).toEqual(notes);
  });
});

test.each([
  ['aply: auto', ':1: aply is not a known key; did you mean "apply"?'],
  ['versions:\n  kubernets: "1.34"', ':2: versions.kubernets is not a known key; did you mean "kubernetes"?'],
  ['versions:\n  kubernetes: latest', ':2: versions.kubernetes is not a release'],
  ['apply: serverside', ':1: apply cannot be "serverside"; did you mean "server-side"?'],
  ['ignore: apps', ':1: ignore is "apps", but must be a list'],
  ['overrides:\n  - paths: [a]', ':2: overrides[0] has no "rules"'],
  ['rules:\n  unknown-field: off', ':2: rules.unknown-field names no rule; did you mean "kubernetes/unknown-field"?'],
  ['strict: true\nstrict: false', ':2: strict is set twice'],
  ['strict: true\n---\napply: auto', ':3: a second document'],
  ['ignore: [a', ':1: '],
  ['- a', ':1: the configuration is ["a"], but must be a map'],
  ['__proto__: {strict: true}', ':1: __proto__ is not a known key'],
])('%j is refused', (config, message) => expect(checkFiles({ config })).rejects.toThrow(`.preapply.yaml${message}`));

describe('read from the base', () => {
  const run = (before, after, manifest = misspelt('cart')) =>
    checkFiles({
      base: { '.preapply.yaml': before },
      head: { '.preapply.yaml': after, 'a.yaml': manifest },
      configFromBase: true,
    });

  test.each([
    ['adding', undefined],
    ['editing', 'strict: false'],
  ])('a change cannot switch off its gate by %s the file', async (_, before) => {
    expect((await run(before, 'fail-on: never')).summary.passed).toBe(false);
  });

  test('a change cannot break the file', () => expect(run('', 'aply: auto')).rejects.toThrow('aply'));

  test('a change cannot name a rule that does not exist', () =>
    expect(run('', 'rules: {kubernetes/none: off}')).rejects.toThrow('names no rule'));

  test.each(['aply: auto', 'rules: {kubernetes/none: off}'])('a change can mend %j', async (broken) => {
    expect((await run(broken, 'apply: auto', deployment())).summary.passed).toBe(true);
  });
});
