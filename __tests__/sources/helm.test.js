import { describe, expect, test } from '@jest/globals';
import { describeWith } from '../support/tools.js';
import { CHART, chartYaml, deployment, IMMUTABLE, statefulSet, under } from './files.js';
import { gate, sentBy } from './support.js';

const both = under('chart', CHART);
const values = (more) => ({ 'chart/values.yaml': { ...CHART['values.yaml'], ...more } });
const cart = (settings) => ({ 'chart/templates/cart.yaml': deployment(settings) });

describeWith(['helm'], 'Helm', () => {
  describe('puts the finding on', () => {
    test.each([
      ['the value', {}, values({ size: '2Gi' }), 'chart/values.yaml: size: 2Gi'],
      ['the template', {}, cart({ app: 'basket' }), 'chart/templates/cart.yaml: app: basket'],
      [
        'Chart.yaml',
        cart({ app: 'v{{ .Chart.Version }}' }),
        { 'chart/Chart.yaml': chartYaml({ version: '1.1.0' }) },
        'chart/Chart.yaml: version: 1.1.0',
      ],
      [
        "an environment's values",
        { 'chart/values-north.yaml': { app: 'north' } },
        { 'chart/values-north.yaml': { app: 'upper' } },
        'chart/values-north.yaml: app: upper',
      ],
    ])('%s', async (_, files, head, place) => {
      expect((await gate({ both: { ...both, ...files }, head })).errors).toEqual([`${IMMUTABLE} ${place}`]);
    });

    test('the value that an umbrella chart gives a local dependency', async () => {
      const dependencies = [{ name: 'shop', alias: 'north', version: '1.0.0', repository: 'file://../chart' }];
      const files = { ...both, 'all/Chart.yaml': chartYaml({ name: 'all', dependencies }), 'all/values.yaml': {} };
      const { errors } = await gate({ both: files, head: { 'all/values.yaml': { north: { size: '7Gi' } } } });
      expect(errors).toEqual([`${IMMUTABLE} all/values.yaml: size: 7Gi`]);
    });
  });

  test.each([
    [
      'a template that does not parse',
      cart({ replicas: '{{ nothing }}' }),
      'chart/templates/cart.yaml: replicas: {{ nothing }}',
    ],
    ['a value that breaks the output', values({ app: 'a: b' }), "chart/values.yaml: app: 'a: b'"],
    ['values that do not parse', { 'chart/values.yaml': 'app: cart\nsize: a: b\n' }, 'chart/values.yaml: size: a: b'],
  ])('%s is an error on its line', async (_, head, place) => {
    expect((await gate({ both, head })).errors).toEqual([`source/build-fails ${place}`]);
  });

  test('a template that fails as it runs is an error on its line in an audit too', async () => {
    const head = { ...both, ...cart({ replicas: '{{ .Values.no.such }}' }) };
    const { errors } = await gate({ head, all: true, config: { scopes: [{ path: 'chart' }] } });
    expect(errors).toEqual(['source/build-fails chart/templates/cart.yaml: replicas: {{ .Values.no.such }}']);
  });

  test('a new kustomization that patches what the chart beside it prints is not checked', async () => {
    const head = { ...both, 'chart/kustomization.yaml': { resources: ['all.yaml'] } };
    const { errors, reasons } = await gate({ head });
    expect(errors).toEqual([]);
    expect(reasons).toEqual([expect.stringMatching(/all\.yaml.*"scopes"/)]);
  });

  test('a new chart that only lacks values is not checked', async () => {
    const { findings, reasons } = await gate({
      head: { ...both, ...cart({ app: '{{ required "give a site" .Values.site }}' }) },
    });
    expect(findings).toEqual([]);
    expect(reasons).toEqual([expect.stringMatching(/give a site.*"scopes"/)]);
  });

  test('the configuration can supply them', async () => {
    const files = {
      ...both,
      ...cart({ app: '{{ required "give a site" .Values.site }}' }),
      'north.yaml': { site: 'north' },
    };
    const config = { scopes: [{ path: 'chart', values: ['north.yaml'] }] };
    const { errors } = await gate({ both: files, config, head: { 'north.yaml': { site: 'upper' } } });
    expect(errors).toEqual([`${IMMUTABLE} north.yaml: site: upper`]);
  });

  test.each([
    ['a random value', '{{ randAlpha 8 | lower }}'],
    ['a lookup', '{{ (lookup "v1" "ConfigMap" "shop" "size").size | default .Values.size }}'],
  ])('%s differs from nothing', async (_, size) => {
    const files = { ...both, 'chart/templates/store.yaml': statefulSet(size) };
    const { findings, summary } = await gate({ both: files, head: values({ size: '2Gi', replicas: 2 }) });
    expect(findings).toEqual([]);
    expect(summary.checked).toBe(1);
  });

  test('a hook is made afresh, so its selector may change', async () => {
    const hook = cart({ app: '{{ .Values.app }}', annotations: { 'helm.sh/hook': 'pre-upgrade' } });
    expect((await gate({ both: { ...both, ...hook }, head: values({ app: 'basket' }) })).findings).toEqual([]);
  });

  test('an object with resource-policy keep is orphaned, and any other deleted', async () => {
    const base = { ...both, ...cart({ annotations: { 'helm.sh/resource-policy': 'keep' } }) };
    const { changes } = await gate({ base, head: { 'chart/Chart.yaml': chartYaml() } });
    expect(changes.map(({ action }) => action)).toEqual(['orphaned', 'deleted']);
  });

  test('a chart sees the stated release of Kubernetes, and only the APIs that it serves', async () => {
    const has = (version) => `{{ .Capabilities.APIVersions.Has "${version}" }}`;
    const app = `{{ .Capabilities.KubeVersion.Minor }}-${has('policy/v1beta1')}-${has('policy/v1/PodDisruptionBudget')}`;
    const [{ spec }] = await sentBy('chart', { ...both, ...cart({ app }) }, { versions: { kubernetes: '1.30' } });
    expect(spec.selector.matchLabels.app).toBe('30-false-true');
  });
});
