import { describe, expect, test } from '@jest/globals';
import { Repository } from '../support/repository.js';
import { describeWith } from '../support/tools.js';
import {
  application,
  applicationSet,
  BASE,
  CHART,
  chartYaml,
  configMap,
  deployment,
  fluxKustomization,
  fluxSource,
  helmRelease,
  IMMUTABLE,
  overlay,
  OWN_SOURCE,
  REPOSITORY,
  under,
} from './files.js';
import { gate, idsOf, onlyPrograms, recordRuns, scopesOf } from './support.js';

const found = (head, config) => idsOf({ head, all: true, config });
const APP = { 'app/cart.yaml': deployment() };

describe('the scopes of a repository', () => {
  test('are the kustomizations that no other one uses, without components', async () => {
    const component = {
      'extra/kustomization.yaml': { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' },
    };
    expect(
      await found({ ...BASE, ...component, ...overlay('north', { components: ['../../extra'] }), ...overlay('south') }),
    ).toEqual(['overlays/north', 'overlays/south']);
  });

  test('are the charts that nothing depends on, once for each values file beside them', async () => {
    const files = {
      ...under('shop', { ...CHART, 'values-north.yaml': {}, 'values-south.yaml': {} }),
      ...under('umbrella', {
        'Chart.yaml': chartYaml({ dependencies: [{ name: 'shop', repository: 'file://../part' }] }),
      }),
      ...under('umbrella/charts/inner', CHART),
      ...under('part', CHART),
      'helpers/Chart.yaml': chartYaml({ type: 'library' }),
    };
    expect(await found(files)).toEqual(['shop (values-north.yaml)', 'shop (values-south.yaml)', 'umbrella']);
  });

  test.each([
    ['a Flux Kustomization', fluxKustomization(), APP, 'flux:flux-system/shop'],
    ['a HelmRelease', helmRelease(), under('chart', CHART), 'flux-helm:flux-system/shop'],
    ['an Application', application(), APP, 'argocd:argocd/shop'],
  ])('are what %s applies', async (_, owner, files, id) => {
    expect(await found({ ...files, 'sync/owner.yaml': owner })).toEqual([id, 'sync']);
  });

  test('say why they are one, and list every input', async () => {
    const north = overlay('north', {
      patches: [{ path: 'patch.yaml' }],
      configMapGenerator: [{ name: 'page', files: ['index=page.html'] }],
    });
    const head = {
      ...BASE,
      ...north,
      ...under('overlays/north', { 'patch.yaml': deployment(), 'page.html': 'hello' }),
    };
    const [scope] = await scopesOf({ head, all: true });
    expect(scope).toMatchObject({ type: 'kustomize', why: 'a kustomization that no other one uses' });
    expect(scope.inputs.toSorted()).toEqual(Object.keys(head).sort());
  });

  test('include those that the configuration names', async () => {
    const config = { scopes: [{ path: 'base' }, { path: 'chart', release: 'north', values: ['north.yaml'] }] };
    const files = { ...BASE, ...overlay('north'), ...under('chart', CHART), 'north.yaml': {} };
    expect(await found(files, config)).toEqual(expect.arrayContaining(['base', 'chart (north)', 'overlays/north']));
    expect(await found(files, config)).not.toContain('chart');
  });

  const directories = [{ path: 'sites/*' }, { path: 'sites/old', exclude: true }];
  const list = { list: { elements: [{ site: 'north' }, { site: 'south' }] } };
  test.each([
    ['a list', [list], '{{site}}', 'sites/{{site}}'],
    ['directories', [{ git: { repoURL: REPOSITORY, directories } }], '{{path.basename}}', '{{path}}'],
    ['files', [{ git: { repoURL: REPOSITORY, files: [{ path: 'sites/*/site.json' }] } }], '{{site.name}}', '{{path}}'],
    [
      'a Go template',
      [{ git: { repoURL: REPOSITORY, directories } }],
      '{{ index .path.segments 1 }}',
      '{{ .path.path }}',
    ],
    [
      'a matrix',
      [{ matrix: { generators: [{ list: { elements: [{ top: 'sites' }] } }, list] } }],
      '{{site}}',
      '{{top}}/{{site}}',
    ],
  ])('come from an ApplicationSet with %s', async (_, generators, name, path) => {
    const site = (one) =>
      under(`sites/${one}`, { 'cart.yaml': deployment(), 'site.json': JSON.stringify({ site: { name: one } }) });
    const files = {
      ...site('north'),
      ...site('south'),
      'sites/old/cart.yaml': deployment(),
      'sync/set.yaml': applicationSet(generators, name, path, { goTemplate: path.includes('{{ .') }),
    };
    expect(await found(files)).toEqual(['argocd:argocd/north', 'argocd:argocd/south', 'sites/old', 'sync']);
  });

  const copying = (name, from, to) => ({ artifacts: [{ name, copy: [{ from, to }] }] });
  const pathPattern = '@repo/{group}/{app}';
  test.each([
    ['beside its user', 'sync', copying('teams-app', '@repo/teams/app/**', '@artifact/app/')],
    ['in another scope', 'sources', copying('teams-app', '@repo/teams/**', '@artifact/')],
    [
      'with a path pattern',
      'sources',
      { pathPattern, ...copying('{group}-{app}', '@repo/{group}/{app}/**', '@artifact/{app}/') },
    ],
  ])('follow a Flux artifact back to the directories that it copies, from a generator %s', async (_, place, spec) => {
    const generator = {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      kind: 'ArtifactGenerator',
      metadata: { name: 'all', namespace: 'flux-system' },
      spec: { sources: [{ alias: 'repo', ...OWN_SOURCE }], ...spec },
    };
    const owner = fluxKustomization({ sourceRef: { kind: 'ExternalArtifact', name: 'teams-app' } });
    const [scope] = await scopesOf({
      head: {
        ...under('teams', APP),
        ...under('others', APP),
        'sync/shop.yaml': owner,
        [`${place}/all.yaml`]: generator,
      },
      all: true,
    });
    expect(scope).toMatchObject({ id: 'flux:flux-system/shop', inputs: ['teams/app/cart.yaml'] });
  });
});

describe("an owner's path", () => {
  const cloneOf = (url) => {
    const repository = new Repository({});
    repository.git('remote', 'add', 'origin', url);
    return repository.path;
  };
  const reachedUnder = (owner, root) =>
    idsOf({
      root,
      both: { 'sync/owner.yaml': owner },
      base: APP,
      head: { 'app/cart.yaml': deployment({ replicas: 2 }) },
    });

  test('is in this repository if the clone has its name, as a fork does', async () => {
    expect(await reachedUnder(application(), cloneOf('git@git.example.com:fork/deploy'))).toEqual([
      'argocd:argocd/shop',
    ]);
    expect(await reachedUnder(application(), cloneOf('https://git.example.com/shop/other'))).toEqual(['app']);
  });

  test.each([
    ['a tag of Argo CD', application({ targetRevision: 'v1.2.0' })],
    [
      'a tag of Flux',
      [fluxKustomization(), fluxSource('GitRepository', 'flux-system', { url: REPOSITORY, ref: { tag: 'stable' } })],
    ],
    ['a bucket', fluxKustomization({ sourceRef: { kind: 'Bucket', name: 'files' } })],
  ])('is not followed into %s', async (_, owner) => {
    expect(await reachedUnder(owner)).toEqual(['app']);
  });

  test('that the change deletes is an error on the owner', async () => {
    const { errors } = await gate({ both: { 'sync/shop.yaml': fluxKustomization() }, base: APP });
    expect(errors).toEqual(['source/build-fails sync/shop.yaml: path: ./app']);
  });

  test('that is misspelt is an error where its source holds other paths of this repository', async () => {
    const both = { ...APP, 'sync/shop.yaml': application() };
    const { errors } = await gate({ both, head: { 'sync/new.yaml': application({ path: 'ap' }, {}, 'new') } });
    expect(errors).toEqual(['source/build-fails sync/new.yaml: path: ap']);
  });

  test('that moves to an unknown source is not checked', async () => {
    const moved = application({ repoURL: 'https://git.example.com/shop/other', path: 'manifests' });
    const { errors, reasons } = await gate({
      both: APP,
      base: { 'sync/shop.yaml': application() },
      head: { 'sync/shop.yaml': moved },
    });
    expect(errors).toEqual([]);
    expect(reasons).toEqual([expect.stringContaining('has no directory manifests')]);
  });
});

describe('a change', () => {
  const both = { ...BASE, ...overlay('north'), ...overlay('south'), ...under('chart', CHART) };

  test.each([
    ['an overlay', overlay('north', { namePrefix: 'a-' }), ['overlays/north']],
    ['a base', { 'base/cart.yaml': deployment({ replicas: 2 }) }, ['overlays/north', 'overlays/south']],
    ['a helper of a chart', { 'chart/templates/_names.tpl': '' }, ['chart']],
    ['a page', { 'README.md': 'hello' }, []],
  ])('to %s reaches only what is built from it, and needs no tool to tell', async (_, head, ids) => {
    onlyPrograms({});
    expect(await idsOf({ both, head })).toEqual(ids);
  });

  test('to a manifest that its kustomization leaves out is listed as not checked', async () => {
    const { errors, reasons } = await gate({ both, head: { 'base/stray.yaml': deployment({ replicas: -1 }) } });
    expect(errors).toEqual([]);
    expect(reasons).toEqual([expect.stringMatching(/^base\/stray.yaml: base\/kustomization.yaml leaves it out/)]);
  });
});

describeWith(['kustomize', 'helm'], 'discovery by rendering', () => {
  test('one overlay of 500 is built twice, and no other at all', async () => {
    const overlays = Object.assign({}, ...Array.from({ length: 500 }, (_, n) => overlay(`site-${n}`)));
    const runs = recordRuns();
    const { summary } = await gate({
      both: { ...BASE, ...overlays },
      head: overlay('site-7', { replicas: [{ name: 'cart', count: 3 }] }),
    });
    expect(summary).toMatchObject({ errors: 0, checked: 1 });
    expect(runs()).toEqual([expect.stringMatching(/overlays\/site-7$/), expect.stringMatching(/overlays\/site-7$/)]);
  });

  test('an owner is read as the overlay above it patches it', async () => {
    const patch = { target: { kind: 'Kustomization' }, patch: '- { op: replace, path: /spec/path, value: ./north }' };
    const files = {
      'cluster/kustomization.yaml': { resources: ['shop.yaml'], patches: [patch] },
      'cluster/shop.yaml': fluxKustomization(),
      'north/settings.yaml': configMap(),
    };
    const scopes = await scopesOf({ head: files, all: true });
    expect(scopes.find(({ id }) => id === 'flux:flux-system/shop').directory).toBe('north');
  });

  test('Applications that a chart prints are followed to the value that changed', async () => {
    const source = { path: 'chart', helm: { valuesObject: { app: '{{ .Values.label }}' } } };
    const both = {
      ...under('chart', CHART),
      'apps/Chart.yaml': chartYaml(),
      'apps/templates/shop.yaml': application(source),
    };
    const values = (label) => ({ 'apps/values.yaml': { label } });
    const { errors } = await gate({ both, base: values('cart'), head: values('basket') });
    expect(errors).toEqual([`${IMMUTABLE} apps/values.yaml: label: basket`]);
  });

  test('an Application that a chart prints without its real values is not held to build', async () => {
    const source = { path: 'chart', helm: { valueFiles: ['values-{{ .Values.site }}.yaml'] } };
    const head = {
      ...under('chart', CHART),
      'apps/Chart.yaml': chartYaml(),
      'apps/templates/shop.yaml': application(source),
    };
    const { errors, reasons } = await gate({ head, all: true });
    expect(errors).toEqual([]);
    expect(reasons).toEqual([expect.stringContaining('chart/values-.yaml does not exist')]);
    const later = await gate({ both: head, head: { 'chart/values.yaml': { ...CHART['values.yaml'], replicas: 2 } } });
    expect(later.reasons).toEqual([expect.stringContaining('Name it, with its values, under "scopes"')]);
  });

  test('plain files that gain a kustomization are the same objects', async () => {
    const head = {
      'app/cart.yaml': deployment({ app: 'basket' }),
      'app/kustomization.yaml': { resources: ['cart.yaml'] },
    };
    expect((await gate({ base: APP, head })).errors).toEqual([`${IMMUTABLE} app/cart.yaml: app: basket`]);
  });

  test.each([
    ['policy/.chainsaw-test/resources', {}, { errors: 0, notChecked: 2 }],
    ['tests/e2e', {}, { errors: 0, notChecked: 2 }],
    ['tests/e2e', { scopes: [{ path: 'tests/e2e' }] }, { errors: 1, notChecked: 0 }],
    ['environments/test', {}, { errors: 1, notChecked: 0 }],
  ])('two objects of one name in %s, with the configuration %j, give %j', async (directory, config, summary) => {
    const head = under(directory, { 'given.yaml': deployment(), 'expected.yaml': deployment({ replicas: 2 }) });
    expect(await gate({ both: BASE, head, config })).toMatchObject({ summary });
  });

  test('an app that moves to an archive is deleted, whatever it can no longer reach', async () => {
    const app = {
      'sync.yaml': fluxKustomization({ path: './apps/shop/app' }),
      'app/kustomization.yaml': { resources: ['../../../base'] },
    };
    const { errors, changes, reasons } = await gate({
      both: BASE,
      base: under('apps/shop', app),
      head: under('.archive/apps/shop', app),
    });
    expect(errors).toEqual([]);
    expect(changes).toContainEqual(expect.objectContaining({ resource: 'Deployment cart', action: 'deleted' }));
    expect(reasons).toEqual(Array(2).fill(expect.stringContaining('It lies in an archive')));
  });

  test('an overlay that moves keeps its objects', async () => {
    const moved = overlay('upper', { namespace: 'north', commonLabels: { tier: 'web' } });
    const { errors } = await gate({ both: BASE, base: overlay('north'), head: moved });
    expect(new Set(errors)).toEqual(new Set([`${IMMUTABLE} overlays/upper/kustomization.yaml: tier: web`]));
  });
});
