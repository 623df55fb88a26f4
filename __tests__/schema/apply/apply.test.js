import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Release } from '../../../src/formats/release.js';
import { unknown } from '../../../src/manifest/unknown.js';
import { apply } from '../../../src/schema/apply/apply.js';
import { kubernetesDefaults } from '../../../src/schema/kubernetes/defaults/index.js';
import { typedKind } from '../../../src/schema/typed-kind.js';
import { deployment, object } from '../objects.js';

const releases = { kubernetes: Release.of('1.34') };
const kind = (type, custom = false) =>
  typedKind({ type, namespaced: true, custom, releases, defaults: kubernetesDefaults });
const deployments = kind('apps.v1.Deployment');
const configMaps = kind('core.v1.ConfigMap');
const MODES = ['client-side', 'server-side', 'replace'];

function update(mode, base, head, schema = deployments) {
  const previous = { written: base, stored: apply({ mode, schema, written: base }).stored };
  return apply({ mode, schema, written: head, previous }).stored;
}

const containerOf = (stored) => stored.spec.template.spec.containers[0];

describe('the modes differ in', () => {
  test('a default that the new value forbids', () => {
    const head = deployment({ spec: { strategy: { type: 'Recreate' } } });
    expect(update('client-side', deployment(), head).spec.strategy).toEqual({ type: 'Recreate' });
    expect(update('replace', deployment(), head).spec.strategy).toEqual({ type: 'Recreate' });
    expect(update('server-side', deployment(), head).spec.strategy).toHaveProperty('rollingUpdate');
  });

  test('null over a struct that holds defaults', () => {
    const [base, head] = [{ tcpSocket: { port: 80 } }, null].map((startupProbe) =>
      deployment({ container: { startupProbe } }),
    );
    expect(containerOf(update('client-side', base, head))).not.toHaveProperty('startupProbe');
    const { startupProbe } = containerOf(update('server-side', base, head));
    expect(Object.keys(startupProbe).sort()).toEqual([
      'failureThreshold',
      'periodSeconds',
      'successThreshold',
      'timeoutSeconds',
    ]);
  });

  test('a struct that is emptied', () => {
    const [base, head] = [{ runAsUser: 1 }, {}].map((securityContext) =>
      deployment({ container: { securityContext } }),
    );
    expect(containerOf(update('client-side', base, head)).securityContext).toEqual({});
    expect(containerOf(update('server-side', base, head))).not.toHaveProperty('securityContext');
  });

  test('a null value in a map', () => {
    const written = object('v1', 'ConfigMap', { data: { a: null } });
    expect(apply({ mode: 'client-side', schema: configMaps, written })).toMatchObject({ sameInEveryMode: false });
    expect(apply({ mode: 'client-side', schema: configMaps, written }).stored.data).toEqual({});
    expect(apply({ mode: 'server-side', schema: configMaps, written }).stored.data).toEqual({ a: '' });
  });

  test('a default that was derived from a field that changes', () => {
    const head = deployment({ container: { image: 'cart:latest' } });
    const policies = MODES.map((mode) => containerOf(update(mode, deployment(), head)).imagePullPolicy);
    expect(policies).toEqual(['IfNotPresent', 'IfNotPresent', 'Always']);
  });
});

describe('client-side apply', () => {
  const withPorts = (...ports) => deployment({ container: { ports } });
  const udp = { name: 'udp', containerPort: 53, protocol: 'UDP' };
  const tcp = { name: 'tcp', containerPort: 53, protocol: 'TCP' };

  test('takes a second item with the same merge key for a change to the first', () => {
    expect(containerOf(update('client-side', withPorts(udp), withPorts(udp, tcp))).ports).toHaveLength(1);
  });

  test('removes every item with the key of one that is removed', () => {
    expect(containerOf(update('client-side', withPorts(udp, tcp), withPorts(udp))).ports).toEqual([]);
  });

  test('replaces the lists of a custom resource whole', () => {
    const stored = update('client-side', withPorts(udp), withPorts(udp, tcp), kind('apps.v1.Deployment', true));
    expect(containerOf(stored).ports).toEqual([udp, tcp]);
  });
});

describe.each(MODES)('%s', (mode) => {
  const env = fc.uniqueArray(
    fc.record(
      { name: fc.constantFrom(...'ABCDE'), value: fc.constantFrom('1', '2') },
      { requiredKeys: ['name'], noNullPrototype: true },
    ),
    {
      selector: ({ name }) => name,
      minLength: 1,
    },
  );

  test('stores a keyed list as it is written, whatever was there, and modifies neither manifest', () => {
    const property = fc.property(env, env, (before, after) => {
      const manifests = [before, after].map((list) => deployment({ container: { env: list } }));
      const text = JSON.stringify(manifests);
      expect(containerOf(update(mode, ...manifests)).env).toEqual(after);
      expect(JSON.stringify(manifests)).toBe(text);
    });
    fc.assert(property, { seed: 1 });
  });

  test('gives a removed field its default again', () => {
    expect(update(mode, deployment({ spec: { replicas: 5 } }), deployment()).spec.replicas).toBe(1);
  });

  test('treats __proto__ and constructor as keys like any other', () => {
    const [base, head] = ['{"constructor":"a","b":"b"}', '{"__proto__":"c"}'].map((data) =>
      object('v1', 'ConfigMap', { data: JSON.parse(data) }),
    );
    expect(Object.entries(update(mode, base, head, configMaps).data)).toEqual([['__proto__', 'c']]);
  });

  test('finds no fault with unknown values', () => {
    const name = unknown('${NAME}');
    const written = deployment({ spec: { replicas: name }, container: { env: [{ name }, { name }, name] } });
    expect([...deployments.checkWritten(written), ...apply({ mode, schema: deployments, written }).faults]).toEqual([]);
  });
});
