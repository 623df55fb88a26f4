import { describe, expect, test } from '@jest/globals';
import { toYaml } from '../support/check.js';
import { describeWith } from '../support/tools.js';
import {
  CHART,
  configMap,
  deployment,
  ECHO_CHART,
  fluxKustomization,
  helmRelease,
  IMMUTABLE,
  OWN_SOURCE,
  under,
} from './files.js';
import { gate, sentBy } from './support.js';

const SHOP = 'flux:flux-system/shop';
const owner = (spec, ...beside) => ({ 'sync/shop.yaml': [fluxKustomization(spec), ...beside] });
const cart = (settings) => ({ 'app/cart.yaml': deployment(settings) });
const substituting = (substitute) => owner({ postBuild: { substitute } });
const inFlux = { namespace: 'flux-system' };

describe('substitution', () => {
  test('puts the finding on the variable that changed', async () => {
    const { errors } = await gate({
      both: cart({ app: '${APP}' }),
      base: substituting({ APP: 'cart' }),
      head: substituting({ APP: 'basket' }),
    });
    expect(errors).toEqual([`${IMMUTABLE} sync/shop.yaml: APP: basket`]);
  });

  test('takes its own variables over those of a ConfigMap, and those over defaults', async () => {
    const postBuild = { substitute: { A: 'own' }, substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] };
    const files = {
      ...owner({ postBuild }, configMap({ A: 'map', B: 'map' }, 'vars', inFlux)),
      'app/settings.yaml': configMap({ a: '${A:=default}', b: '${B:=default}', c: '${C:=default}', d: '$${A} $A' }),
    };
    expect(await sentBy(SHOP, files)).toMatchObject([{ data: { a: 'own', b: 'map', c: 'default', d: '${A} $A' } }]);
  });

  test('makes a number of a quoted variable', async () => {
    const both = substituting({ COUNT: '3' });
    expect((await gate({ both, head: cart({ replicas: '"${COUNT}"' }) })).findings).toEqual([]);
    const { errors } = await gate({ both, head: { 'app/settings.yaml': configMap({ count: '${COUNT}' }) } });
    expect(errors).toHaveLength(1);
  });

  test('refuses an unset variable, but only warns under an old controller', async () => {
    const [both, head] = [substituting({ A: 'a' }), { 'app/settings.yaml': configMap({ mode: 'x${B}' }) }];
    const finding = 'source/unset-variable app/settings.yaml: mode: x${B}';
    expect((await gate({ both, head })).errors).toEqual([finding]);
    const old = { 'flux/images.yaml': 'image: fluxcd/kustomize-controller:v1.4.0\n' };
    expect(await gate({ both: { ...both, ...old }, head })).toMatchObject({ errors: [], warnings: [finding] });
  });

  test('leaves unknown what only the cluster defines', async () => {
    const both = owner({ postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } });
    const { findings } = await gate({ both, base: cart(), head: cart({ app: '${APP}', replicas: '${COUNT}' }) });
    expect(findings).toEqual([]);
  });

  test('finds no fault in an expression where it is not known to run', async () => {
    const both = { 'sync/shop.yaml': { ...fluxKustomization(), metadata: { name: 'shop' } } };
    const { findings } = await gate({ both, head: { 'app/settings.yaml': configMap({ a: '${a.b}' }) } });
    expect(findings).toEqual([]);
  });

  test.each([
    ['without variables', owner(), {}],
    [
      'where the object opts out',
      substituting({ A: 'a' }),
      { annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } },
    ],
  ])('does not run %s', async (_, files, metadata) => {
    const sent = await sentBy(SHOP, {
      ...files,
      'app/settings.yaml': configMap({ a: '${A} ${a.b}' }, 'settings', metadata),
    });
    expect(sent).toMatchObject([{ data: { a: '${A} ${a.b}' } }]);
  });
});

describe('SOPS', () => {
  const cipher = 'ENC[AES256_GCM,data:AAAA,type:str]';
  const head = {
    'app/key.yaml': {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'key' },
      data: { key: cipher },
      sops: { mac: cipher },
    },
  };

  test('values are unknown under a Kustomization that decrypts', async () => {
    const { findings, summary } = await gate({ both: owner({ decryption: { provider: 'sops' } }), head });
    expect(findings).toEqual([]);
    expect(summary.checked).toBe(1);
  });

  test('a Secret is refused under one that does not', async () => {
    expect((await gate({ both: owner(), head })).errors).toEqual(['source/not-decrypted app/key.yaml: sops:']);
  });

  test('but not where the Flux Operator patches the Kustomizations', async () => {
    const instance = {
      apiVersion: 'fluxcd.controlplane.io/v1',
      kind: 'FluxInstance',
      metadata: { name: 'flux', ...inFlux },
      spec: { kustomize: { patches: [{ target: { kind: 'Kustomization' }, patch: '[]' }] } },
    };
    expect((await gate({ both: { ...owner(), 'flux/instance.yaml': instance }, head })).findings).toEqual([]);
  });
});

describe('applying', () => {
  const annotated = (key, value) => ({ annotations: { [`kustomize.toolkit.fluxcd.io/${key}`]: value } });

  test.each([
    ['an error by default', {}, {}, ['error']],
    ['a warning with spec.force', { force: true }, {}, ['warning']],
    ['a warning with the force annotation', {}, annotated('force', 'Enabled'), ['warning']],
    ['a warning with IfNotPresent', {}, annotated('ssa', 'IfNotPresent'), ['warning']],
    ['nothing where it is not reconciled', {}, annotated('reconcile', 'disabled'), []],
  ])('a new selector is %s', async (_, spec, settings, severities) => {
    const { findings } = await gate({
      both: owner(spec),
      base: cart(settings),
      head: cart({ ...settings, app: 'basket' }),
    });
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });

  test('an invalid spec stays an error under force', async () => {
    expect(
      (await gate({ both: owner({ force: true }), base: cart(), head: cart({ replicas: -1 }) })).errors,
    ).toHaveLength(1);
  });

  test('is server-side, which keeps a defaulted rollingUpdate', async () => {
    const head = cart({ replicas: '1\n  strategy: { type: Recreate }' });
    expect((await gate({ both: owner(), base: cart(), head })).errors).toHaveLength(1);
    expect((await gate({ base: cart(), head })).errors).toEqual([]);
  });

  test.each([
    ['deleted with prune', {}, {}, 'deleted'],
    ['orphaned without it', { prune: false }, {}, 'orphaned'],
    ['orphaned where it opts out', {}, annotated('prune', 'disabled'), 'orphaned'],
  ])('an object that leaves is %s', async (_, spec, settings, action) => {
    const { changes } = await gate({
      both: { ...owner(spec), 'app/settings.yaml': configMap() },
      base: cart(settings),
    });
    expect(changes).toMatchObject([{ action }]);
  });

  test('other YAML under the path fails the build, unless .sourceignore names it', async () => {
    const [both, head] = [{ ...owner(), ...cart() }, { 'app/notes/values.yaml': { size: 1 } }];
    expect((await gate({ both, head })).errors).toEqual(['source/build-fails app/notes/values.yaml: size: 1']);
    expect((await gate({ both: { ...both, '.sourceignore': 'notes/\n' }, head })).errors).toEqual([]);
  });
});

describeWith(['kustomize', 'helm'], 'Flux with the tools', () => {
  test('a Kustomization edits what it builds', async () => {
    const spec = {
      targetNamespace: 'north',
      namePrefix: 'a-',
      images: [{ name: 'shop/cart', newTag: '2' }],
      patches: [{ target: { kind: 'Deployment' }, patch: '- { op: replace, path: /spec/replicas, value: 5 }' }],
      commonMetadata: { labels: { team: 'shop' } },
    };
    const [{ metadata, spec: sent }] = await sentBy(SHOP, { ...owner(spec), ...cart() });
    expect(metadata).toEqual({ name: 'a-cart', namespace: 'north', labels: { team: 'shop' } });
    expect(sent).toMatchObject({ replicas: 5, template: { spec: { containers: [{ image: 'shop/cart:2' }] } } });
    expect(sent.selector).toEqual({ matchLabels: { app: 'cart' } });
  });

  test("a finding is put on the Kustomization's patch", async () => {
    const patches = [{ patch: deployment({ app: 'basket' }) }];
    const { errors } = await gate({ both: cart(), base: owner(), head: owner({ patches }) });
    expect(errors).toEqual([`${IMMUTABLE} sync/shop.yaml: app: basket`]);
  });

  test('a new target namespace makes new objects', async () => {
    const side = (targetNamespace, app) => ({ ...owner({ targetNamespace }), ...cart({ app }) });
    const { errors, changes } = await gate({ base: side('north', 'cart'), head: side('south', 'basket') });
    expect(errors).toEqual([]);
    expect(changes).toContainEqual(expect.objectContaining({ resource: 'Deployment north/cart', action: 'deleted' }));
  });

  const release = (spec, ...beside) => ({ 'sync/shop.yaml': [helmRelease(spec), ...beside] });

  test('a HelmRelease layers its values, and names its release', async () => {
    const spec = {
      targetNamespace: 'north',
      chart: { spec: { chart: './chart', sourceRef: OWN_SOURCE, valuesFiles: ['./north.yaml'] } },
      valuesFrom: [{ kind: 'ConfigMap', name: 'more' }],
      values: { c: 'own' },
    };
    const more = configMap({ 'values.yaml': toYaml({ b: 'map', c: 'map' }) }, 'more', inFlux);
    const files = { ...under('chart', ECHO_CHART), 'north.yaml': { a: 'file', b: 'file' }, ...release(spec, more) };
    const [{ metadata, data }] = await sentBy('flux-helm:flux-system/shop', files);
    expect(metadata).toEqual({ name: 'north-shop', namespace: 'north' });
    expect(data).toEqual({ a: 'file', b: 'map', c: 'own' });
  });

  test("a finding is put on the HelmRelease's value, even under upgrade.force", async () => {
    const sized = (size) => release({ upgrade: { force: true }, values: { size } });
    const { errors } = await gate({ both: under('chart', CHART), base: sized('1Gi'), head: sized('2Gi') });
    expect(errors).toEqual([`${IMMUTABLE} sync/shop.yaml: size: 2Gi`]);
  });

  test("a HelmRelease's post-render patches apply, beside values that are unknown", async () => {
    const both = under('chart', { ...CHART, 'templates/key.yaml': configMap({ key: 'a{{ randAlpha 8 }}' }) });
    const postRenderers = [{ kustomize: { patches: [{ patch: deployment({ app: 'basket' }) }] } }];
    const { errors } = await gate({ both, base: release(), head: release({ postRenderers }) });
    expect(errors).toEqual([`${IMMUTABLE} sync/shop.yaml: app: basket`]);
  });

  test('a renamed release is installed afresh', async () => {
    const head = release({ releaseName: 'other', values: { app: 'basket' } });
    const { errors, warnings } = await gate({ both: under('chart', CHART), base: release(), head });
    expect({ errors, warnings }).toEqual({ errors: [], warnings: [`${IMMUTABLE} sync/shop.yaml: app: basket`] });
  });
});
