import { describe, expect, test } from '@jest/globals';
import { describeWith } from '../support/tools.js';
import {
  application,
  applicationSet,
  BASE,
  CHART,
  chartYaml,
  configMap,
  deployment,
  ECHO_CHART,
  IMMUTABLE,
  REPOSITORY,
  under,
} from './files.js';
import { gate, sentBy } from './support.js';

const SHOP = 'argocd:argocd/shop';
const owner = (source, spec) => ({ 'sync/shop.yaml': application(source, spec) });
const cart = (settings) => ({ 'app/cart.yaml': deployment(settings) });
const syncing = (...syncOptions) => ({ syncPolicy: { syncOptions } });
const annotated = (key, value) => ({ annotations: { [`argocd.argoproj.io/${key}`]: value } });

describe('a directory', () => {
  const files = under('app', {
    'a.yaml': configMap({}, 'a'),
    'b.json': JSON.stringify(configMap({}, 'b', { namespace: 'own' })),
    'inner/c.yaml': configMap({}, 'c'),
    'skipped.yaml': `# +argocd:skip-file-rendering\n${deployment()}`,
    'values.yaml': { size: 1 },
  });

  test.each([
    [{}, ['shop/a', 'own/b']],
    [{ recurse: true }, ['shop/a', 'own/b', 'shop/c']],
    [{ recurse: true, include: '*.yaml' }, ['shop/a', 'shop/c']],
    [{ recurse: true, exclude: '{a.yaml,inner/*}' }, ['own/b']],
  ])('with %j gives %j', async (directory, names) => {
    const sent = await sentBy(SHOP, { ...files, ...owner({ directory }) });
    expect(sent.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`)).toEqual(names);
  });

  test('under a plugin is not checked', async () => {
    const { findings, reasons } = await gate({
      both: owner({ plugin: { name: 'own' } }),
      head: cart({ replicas: -1 }),
    });
    expect(findings).toEqual([]);
    expect(reasons).toEqual(['sync/shop.yaml: Argo CD renders it with a plugin.']);
  });

  test.each([
    ['<path:shop/data/key#value>', {}],
    ['<value>', { 'avp.kubernetes.io/path': 'shop/data/key' }],
  ])('may hold %s for the Vault plugin', async (key, annotations) => {
    const head = {
      'app/key.yaml': { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key', annotations }, data: { key } },
    };
    for (const both of [owner(), {}]) expect((await gate({ both, head })).findings).toEqual([]);
  });
});

describe('syncing', () => {
  const ignoreDifferences = [
    {
      group: 'apps',
      kind: 'Deployment',
      jsonPointers: ['/spec/selector'],
      jqPathExpressions: ['.spec.template.metadata.labels["app"]'],
    },
  ];

  test.each([
    ['an error by default', {}, {}, ['error']],
    ['an error with Replace', syncing('Replace=true'), {}, ['error']],
    ['an error with Force among the options, which ignore it', syncing('Force=true'), {}, ['error']],
    ['a warning with the Force annotation', {}, annotated('sync-options', 'Force=true'), ['warning']],
    ['a warning with Force and Replace', syncing('Replace=true'), annotated('sync-options', 'Force=true'), ['warning']],
    [
      'an error with Force on the server side',
      syncing('ServerSideApply=true'),
      annotated('sync-options', 'Force=true'),
      ['error'],
    ],
    ['nothing in a hook', {}, annotated('hook', 'PreSync'), []],
    ['an error where differences are only ignored', { ignoreDifferences }, {}, ['error']],
    ['nothing where that is respected', { ignoreDifferences, ...syncing('RespectIgnoreDifferences=true') }, {}, []],
  ])('a new selector is %s', async (_, spec, settings, severities) => {
    const { findings } = await gate({
      both: owner({}, spec),
      base: cart(settings),
      head: cart({ ...settings, app: 'basket' }),
    });
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });

  test('is client-side unless the Application says otherwise', async () => {
    const change = { base: cart(), head: cart({ replicas: '1\n  strategy: { type: Recreate }' }) };
    expect((await gate({ both: owner(), ...change })).findings).toEqual([]);
    expect((await gate({ both: owner({}, syncing('ServerSideApply=true')), ...change })).errors).toHaveLength(1);
  });

  test('is either where a sync option is unknown', async () => {
    const set = applicationSet([{ clusters: {} }], 'shop', 'app');
    Object.assign(set.spec.template.spec, syncing('ServerSideApply={{values.serverSide}}'));
    const head = { 'app/large.yaml': configMap({ text: 'x'.repeat(300_000) }) };
    expect((await gate({ both: { ...owner(), ...cart() }, head })).errors).toHaveLength(1);
    const { errors, warnings } = await gate({ both: { 'sync/all.yaml': set, ...cart() }, head });
    expect([errors, warnings]).toEqual([[], [expect.stringContaining('kubernetes/last-applied-size')]]);
  });

  test.each([
    ['deleted with automated pruning', { prune: true }, {}, 'deleted'],
    ['orphaned without it', { selfHeal: true }, {}, 'orphaned'],
    ['orphaned where it opts out', { prune: true }, annotated('sync-options', 'Prune=false'), 'orphaned'],
  ])('an object that leaves is %s', async (_, automated, settings, action) => {
    const both = { ...owner({}, { syncPolicy: { automated } }), 'app/settings.yaml': configMap() };
    expect((await gate({ both, base: cart(settings) })).changes).toMatchObject([{ action }]);
  });

  test.each([
    ['deletes', {}, 'deleted'],
    ['can preserve', { syncPolicy: { preserveResourcesOnDeletion: true } }, 'orphaned'],
  ])('an ApplicationSet %s the objects of an element that leaves', async (_, spec, action) => {
    const set = (...elements) => ({
      'sync/set.yaml': applicationSet([{ list: { elements } }], '{{site}}', 'app', spec),
    });
    const { changes } = await gate({ both: cart(), base: set({ site: 'north' }), head: set() });
    expect(changes).toContainEqual(expect.objectContaining({ resource: 'Deployment shop/cart', action }));
  });
});

describeWith(['kustomize', 'helm'], 'Argo CD with the tools', () => {
  test('value files, inline values and parameters override each other in turn', async () => {
    const helm = {
      valueFiles: ['/north.yaml', 'absent.yaml'],
      ignoreMissingValueFiles: true,
      valuesObject: { c: 'inline', d: 'inline' },
      parameters: [{ name: 'd', value: '$ARGOCD_APP_NAME,1' }],
    };
    const files = { ...under('app', ECHO_CHART), 'north.yaml': { b: 'file', c: 'file' }, ...owner({ helm }) };
    expect(await sentBy(SHOP, files)).toMatchObject([
      { metadata: { name: 'shop' }, data: { a: 'chart', b: 'file', c: 'inline', d: 'shop,1' } },
    ]);
  });

  test('a finding is put on the values that another source lends', async () => {
    const sources = [
      { repoURL: REPOSITORY, path: 'app', helm: { valueFiles: ['$own/sites/north.yaml'] } },
      { repoURL: REPOSITORY, ref: 'own' },
    ];
    const both = { ...under('app', CHART), ...owner({}, { sources }), 'sites/north.yaml': { size: '1Gi' } };
    const { errors } = await gate({ both, head: { 'sites/north.yaml': { size: '2Gi' } } });
    expect(errors).toEqual([`${IMMUTABLE} sites/north.yaml: size: 2Gi`]);
  });

  test('a finding is put on a parameter', async () => {
    const head = owner({ helm: { parameters: [{ name: 'app', value: 'basket' }] } });
    const { errors } = await gate({ both: under('app', CHART), base: owner(), head });
    expect(errors).toEqual([`${IMMUTABLE} sync/shop.yaml: value: basket`]);
  });

  test('a missing value file is an error on its line', async () => {
    const { errors } = await gate({
      both: under('app', CHART),
      base: owner(),
      head: owner({ helm: { valueFiles: ['absent.yaml'] } }),
    });
    expect(errors).toEqual(['source/build-fails sync/shop.yaml: - absent.yaml']);
  });

  test("what an ApplicationSet's scope leaves unchecked is listed under its own chart", async () => {
    const dependencies = [{ name: 'store', version: '1.0.0', repository: 'https://charts.example.com' }];
    const both = {
      'sync/all.yaml': applicationSet([{ list: { elements: [{ app: 'app' }] } }], '{{app}}', '{{app}}'),
      'app/Chart.yaml': chartYaml({ dependencies }),
    };
    const { reasons } = await gate({ both, head: { 'app/values.yaml': { size: '2Gi' } } });
    expect(reasons).toEqual([expect.stringMatching(/^app\/Chart\.yaml: It needs charts\.example\.com/)]);
  });

  test('common labels reach selectors, unless they are told not to', async () => {
    const labelled = (more) =>
      gate({
        both: BASE,
        base: owner({ path: 'base' }),
        head: owner({ path: 'base', kustomize: { commonLabels: { tier: 'web' }, ...more } }),
      });
    expect(new Set((await labelled()).errors)).toEqual(new Set([`${IMMUTABLE} sync/shop.yaml: tier: web`]));
    expect((await labelled({ labelWithoutSelector: true })).errors).toEqual([]);
  });

  test('.argocd-source.yaml overrides the Application', async () => {
    const files = {
      ...BASE,
      ...owner({ path: 'base' }),
      'base/.argocd-source.yaml': { kustomize: { images: ['shop/cart=shop/basket:2'] } },
    };
    const [{ spec }] = await sentBy(SHOP, files);
    expect(spec.template.spec.containers[0].image).toBe('shop/basket:2');
  });
});
