import { describe, expect, test } from '@jest/globals';
import { definitionsIn } from '../../../src/schema/crd/definition-files.js';
import { checkFiles, checkObjects, toYaml } from '../../support/check.js';
import { definitionOf, INTEGER, objectOf, outline, STRING, widget } from '../../support/definitions.js';

const upTo = (maximum) => definitionOf(objectOf({ size: { ...INTEGER, maximum } }));
const [strict, lenient] = [upTo(1), upTo(9)];
const REFUSED = ['error crd/invalid-value spec.size'];
const FILE = 'clusters/prod/apps/widget.yaml';

describe('which CRD of the repository is used', () => {
  const { versions, ...identity } = strict.spec;
  const patch = { ...strict, spec: { ...identity, versions: versions.map(({ name }) => ({ name })) } };

  test.each([
    ['none', {}, ['not checked']],
    ['one anywhere', { 'vendor/a/b.yml': strict }, REFUSED],
    ['one in JSON', { 'crd.json': JSON.stringify(strict) }, REFUSED],
    ['one in a List', { 'crds.yaml': { apiVersion: 'v1', kind: 'List', items: [strict] } }, REFUSED],
    ['one of another group', { 'crd.yaml': definitionOf(undefined, {}, { group: 'b.example.com' }) }, ['not checked']],
    ['the nearest, strict', { 'clusters/prod/crds/a.yaml': strict, 'clusters/test/a.yaml': lenient }, REFUSED],
    ['the nearest, lenient', { 'clusters/prod/crds/a.yaml': lenient, 'clusters/test/a.yaml': strict }, []],
    ['the least deep', { 'crds/a.yaml': lenient, 'vendor/old/a.yaml': strict }, []],
    ['two as near that agree', { 'a/crd.yaml': strict, 'b/crd.yaml': upTo(2) }, REFUSED],
    [
      'two as near that differ',
      { 'a/crd.yaml': strict, 'b/crd.yaml': lenient },
      ['warning crd/invalid-value spec.size'],
    ],
    [
      'the same in the other order',
      { 'a/crd.yaml': lenient, 'b/crd.yaml': strict },
      ['warning crd/invalid-value spec.size'],
    ],
    ['not a patch', { 'clusters/prod/patch.yaml': patch, 'crds/a.yaml': strict }, REFUSED],
    ['not a broken file', { 'clusters/prod/a.yaml': `${toYaml(lenient)}]`, 'crds/a.yaml': strict }, REFUSED],
  ])('%s', async (_, both, outcomes) => {
    expect(outline(await checkFiles({ both, head: { [FILE]: widget({ size: 5 }) } }))).toEqual(outcomes);
  });

  test('the files of other CRDs are searched, and never decoded', () => {
    const others = Array.from({ length: 3 }, (_, n) => definitionOf(undefined, {}, { group: `g${n}.example.org` }));
    const decoded = [];
    const file = (path, content) => {
      const bytes = Buffer.from(toYaml(content));
      const watched = new Proxy(bytes, {
        get(target, key) {
          if (key !== 'includes') decoded.push(path);
          return typeof target[key] === 'function' ? target[key].bind(target) : target[key];
        },
      });
      return [path, { type: 'file', bytes: path === 'widget.yaml' ? bytes : watched }];
    };
    const find = definitionsIn([...others.map((other, n) => file(`${n}.yaml`, other)), file('widget.yaml', strict)]);
    expect(find('example.com/Widget').map(({ file }) => file)).toEqual(['widget.yaml']);
    expect(decoded).toEqual([]);
  });
});

describe('a CRD that changes', () => {
  const run = async (before, after, old, now) =>
    outline(
      await checkFiles({ base: { 'crds/a.yaml': before, [FILE]: old }, head: { 'crds/a.yaml': after, [FILE]: now } }),
    );
  const [small, large] = [widget({ size: 1 }), widget({ size: 5 })];
  const coloured = definitionOf(objectOf({ size: INTEGER, colour: STRING }));

  test.each([
    ['is added with its first object', undefined, strict, undefined, large, REFUSED],
    ['allows what the object now has', strict, lenient, small, large, []],
    ['refuses what the object now has', lenient, strict, small, large, REFUSED],
    ['gains the field that the object gains', strict, coloured, small, widget({ colour: 'red' }), []],
    ['refuses an object that stays as it is', lenient, strict, large, large, ['warning crd/invalid-value spec.size']],
    ['still allows an object that stays as it is', lenient, strict, small, small, []],
    [
      'loses a field of an object that stays as it is',
      coloured,
      lenient,
      widget({ colour: 'red' }),
      widget({ colour: 'red' }),
      ['warning kubernetes/unknown-field spec.colour'],
    ],
  ])('%s', async (_, before, after, old, now, outcomes) =>
    expect(await run(before, after, old, now)).toEqual(outcomes),
  );
});

describe('bundled schemas', () => {
  const object = (apiVersion, kind, spec) => widget(spec, { apiVersion, kind });
  const certificate = (rest) =>
    object('cert-manager.io/v1', 'Certificate', { secretName: 'a', issuerRef: { name: 'a' }, ...rest });
  const run = async (head, context) => outline(await checkObjects({ head, context }));

  describe.each([
    ['argoproj.io/v1alpha1', 'AppProject', { description: 'a', sourceRepos: ['*'] }, 'sourceRepos'],
    ['cert-manager.io/v1', 'ClusterIssuer', { selfSigned: {} }, 'ca'],
    ['external-secrets.io/v1', 'ExternalSecret', { refreshInterval: '1h' }, 'data'],
    ['gateway.networking.k8s.io/v1', 'HTTPRoute', { hostnames: ['example.com'] }, 'rules'],
    [
      'keda.sh/v1alpha1',
      'ScaledObject',
      { scaleTargetRef: { name: 'a' }, triggers: [{ type: 'cpu', metadata: {} }] },
      'triggers',
    ],
    ['monitoring.coreos.com/v1', 'PrometheusRule', { groups: [{ name: 'a' }] }, 'groups'],
    ['networking.istio.io/v1', 'VirtualService', { hosts: ['a'] }, 'hosts'],
    ['source.toolkit.fluxcd.io/v1', 'HelmRepository', { url: 'https://example.com' }, 'secretRef'],
  ])('%s %s', (apiVersion, kind, spec, field) => {
    test.each([
      ['passes', {}, []],
      ['an unknown field is a warning', { newer: 1 }, ['warning kubernetes/unknown-field spec.newer']],
      ['a wrong type is an error', { [field]: true }, [`error kubernetes/wrong-type spec.${field}`]],
    ])('%s', async (_, rest, outcomes) => {
      expect(await run(object(apiVersion, kind, { ...spec, ...rest }))).toEqual(outcomes);
    });
  });

  test.each([
    ['a choice that a later release may add', { usages: ['newer'] }, 'warning crd/invalid-value spec.usages[0]'],
    ['a field that it may not require', { secretName: undefined }, 'warning crd/required-field spec.secretName'],
  ])('%s is a warning', async (_, rest, outcome) => expect(await run(certificate(rest))).toEqual([outcome]));

  test('a required field is not missed beside one that may have replaced it', async () => {
    const head = certificate({ issuerRef: { newer: 'a' } });
    expect(await run(head)).toEqual(['warning kubernetes/unknown-field spec.issuerRef.newer']);
  });

  test('an unknown version is not checked', async () => {
    expect(await run({ ...certificate(), apiVersion: 'cert-manager.io/v9' })).toEqual(['not checked']);
  });

  test('a CRD in the repository takes their place', async () => {
    const identity = { group: 'cert-manager.io', names: { plural: 'certificates', kind: 'Certificate' } };
    const own = definitionOf(objectOf({ secretName: STRING }), {}, identity);
    expect(await run(certificate(), own)).toEqual(['error kubernetes/unknown-field spec.issuerRef']);
  });
});
