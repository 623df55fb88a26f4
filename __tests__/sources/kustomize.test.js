import { describe, expect, test } from '@jest/globals';
import { describeWith } from '../support/tools.js';
import { BASE, CHART, configMap, deployment, IMMUTABLE, overlay, statefulSet, under } from './files.js';
import { gate } from './support.js';

const NORTH = 'overlays/north/kustomization.yaml';
const both = { ...BASE, ...overlay('north') };

describeWith(['kustomize', 'helm'], 'Kustomize', () => {
  describe('puts the finding on', () => {
    test('the base', async () => {
      const { errors } = await gate({ both, head: { 'base/store.yaml': statefulSet('2Gi') } });
      expect(errors).toEqual([`${IMMUTABLE} base/store.yaml: storage: 2Gi`]);
    });

    test('the patch file', async () => {
      const patched = { ...BASE, ...overlay('north', { patches: [{ path: 'size.yaml' }] }) };
      const size = (value) => ({ 'overlays/north/size.yaml': statefulSet(value) });
      const { errors } = await gate({ both: patched, base: size('5Gi'), head: size('6Gi') });
      expect(errors).toEqual([`${IMMUTABLE} overlays/north/size.yaml: storage: 6Gi`]);
    });

    test('an inline patch', async () => {
      const patch =
        '- op: replace\n  path: /spec/volumeClaimTemplates/0/spec/resources/requests/storage\n  value: 9Gi\n';
      const { errors } = await gate({
        both,
        head: overlay('north', { patches: [{ target: { kind: 'StatefulSet' }, patch }] }),
      });
      expect(errors).toEqual([`${IMMUTABLE} ${NORTH}: value: 9Gi`]);
    });

    test('the label of a component', async () => {
      const component = (pairs) => ({
        'extra/kustomization.yaml': {
          apiVersion: 'kustomize.config.k8s.io/v1alpha1',
          kind: 'Component',
          labels: [{ pairs, includeSelectors: true }],
        },
      });
      const files = { ...BASE, ...overlay('north', { components: ['../../extra'] }) };
      const { errors } = await gate({
        both: files,
        base: component({ tier: 'web' }),
        head: component({ tier: 'front' }),
      });
      expect(new Set(errors)).toEqual(new Set([`${IMMUTABLE} extra/kustomization.yaml: tier: front`]));
    });

    test("a generator's env file", async () => {
      const generator = {
        name: 'fixed',
        envs: ['settings.env'],
        options: { immutable: true, disableNameSuffixHash: true },
      };
      const env = (mode) => ({ 'app/settings.env': `A=1\nMODE=${mode}\n` });
      const { errors } = await gate({
        both: { 'app/kustomization.yaml': { configMapGenerator: [generator] } },
        base: env('slow'),
        head: env('fast'),
      });
      expect(errors).toEqual([expect.stringMatching(/ app\/settings.env: MODE=fast$/)]);
    });

    test('the values of an inflated chart', async () => {
      const files = {
        ...under('app/charts/shop', CHART),
        'app/kustomization.yaml': { helmCharts: [{ name: 'shop', releaseName: 'shop', valuesFile: 'own.yaml' }] },
      };
      const { errors } = await gate({
        both: files,
        base: { 'app/own.yaml': { size: '2Gi' } },
        head: { 'app/own.yaml': { size: '3Gi' } },
      });
      expect(errors).toEqual([`${IMMUTABLE} app/own.yaml: size: 3Gi`]);
    });
  });

  test('one fault in 40 overlays is one finding that lists them', async () => {
    const names = Array.from({ length: 40 }, (_, n) => `site-${n}`);
    const overlays = Object.assign({}, ...names.map((name) => overlay(name)));
    const { errors, findings } = await gate({
      both: { ...BASE, ...overlays },
      head: { 'base/cart.yaml': deployment({ app: 'basket' }) },
    });
    expect(errors).toEqual([`${IMMUTABLE} base/cart.yaml: app: basket`]);
    expect(findings[0].scopes.toSorted()).toEqual(names.map((name) => `overlays/${name}`).sort());
  });

  test('a change to a base that every overlay overrides is none', async () => {
    const files = {
      ...BASE,
      ...overlay('north', { patches: [{ path: 'size.yaml' }] }),
      'overlays/north/size.yaml': statefulSet('5Gi'),
    };
    expect((await gate({ both: files, head: { 'base/store.yaml': statefulSet('2Gi') } })).findings).toEqual([]);
  });

  test('a waiver on the source line counts', async () => {
    const head = { 'base/store.yaml': statefulSet('2Gi # preapply-allow: recreated by hand') };
    expect((await gate({ both, head })).summary).toMatchObject({ errors: 0, notices: 1 });
  });

  describe('a build that the change breaks is an error', () => {
    test.each([
      ['a missing resource', overlay('north', { resources: ['../../base', 'gone.yaml'] }), `${NORTH}: - gone.yaml`],
      ['a deleted resource', { 'base/cart.yaml': null }, 'base/kustomization.yaml: - cart.yaml'],
      ['an unknown field', overlay('north', { namePrefx: 'a-' }), `${NORTH}: namePrefx: a-`],
      [
        'a name that no object has',
        overlay('north', { replicas: [{ name: 'basket', count: 2 }] }),
        `${NORTH}: - name: basket`,
      ],
      [
        'a resource that does not parse',
        { 'base/cart.yaml': deployment({ replicas: 'a: b' }) },
        'base/cart.yaml: replicas: a: b',
      ],
    ])('on the line of %s', async (_, head, place) => {
      expect((await gate({ both, head })).errors).toEqual([`source/build-fails ${place}`]);
    });

    test('once for all overlays', async () => {
      const head = { 'base/cart.yaml': deployment({ replicas: 'a: b' }) };
      const { findings } = await gate({ both: { ...both, ...overlay('south') }, head });
      expect(findings).toMatchObject([{ scopes: ['overlays/north', 'overlays/south'] }]);
    });
  });

  test('a build that was already broken is not checked', async () => {
    const broken = { ...BASE, ...overlay('north', { namePrefx: 'a-' }) };
    const { findings, reasons } = await gate({ both: broken, head: { 'base/cart.yaml': deployment({ replicas: 2 }) } });
    expect(findings).toEqual([]);
    expect(reasons).toEqual([expect.stringMatching(/did not build before this change either.*namePrefx/)]);
  });

  test('the objects of a mended build are judged as new', async () => {
    const { summary, reasons } = await gate({
      both: BASE,
      base: overlay('north', { namePrefx: 'a-' }),
      head: overlay('north'),
    });
    expect(summary).toMatchObject({ errors: 0, checked: 2 });
    expect(reasons).toEqual([expect.stringContaining('judged as new')]);
  });

  test('a file above the kustomization is a warning', async () => {
    const head = {
      'shared.yaml': configMap(),
      ...overlay('north', { resources: ['../../base', '../../shared.yaml'] }),
    };
    expect((await gate({ both, head })).warnings).toEqual([`source/file-outside-root ${NORTH}: - ../../shared.yaml`]);
  });

  test.each([
    ['a literal', { 'app/kustomization.yaml': { secretGenerator: [{ name: 'key', literals: ['hunter2hunter2'] }] } }],
    [
      'an env file',
      {
        'app/kustomization.yaml': { secretGenerator: [{ name: 'key', envs: ['a.env'] }] },
        'app/a.env': 'A=hunter2hunter2\nA=hunter2hunter2\n',
      },
    ],
    [
      'a Secret',
      {
        'app/kustomization.yaml': { resources: ['key.yaml'] },
        'app/key.yaml': 'apiVersion: v1\nkind: Secret\nstringData: {a: hunter2hunter2}\n',
      },
    ],
  ])("Kustomize's complaint about %s shows no secret value", async (_, head) => {
    const { findings } = await gate({ head });
    expect(findings).toMatchObject([{ rule: 'source/build-fails' }]);
    expect(JSON.stringify(findings)).not.toContain('hunter2');
  });
});
