// What Knative's defaulting webhook fills into the spec of a Revision or of a template.
import { parseInteger } from '../../formats/go.js';
import type { Field } from '../../manifest/field.js';
import { isObject, type Json } from '../../manifest/json.js';
import { isUnknown, unknown } from '../../manifest/unknown.js';
import type { Cluster } from './cluster.js';
import { fill } from './fill.js';
import { allContainersOf, containersOf, mayBeWritable, PROBE_HANDLERS, servesRequests } from './layout.js';
import { FLAGS, SETTINGS, type Setting } from './settings.js';

const RESOURCES: readonly [list: string, name: string, setting: Setting][] = [
  ['requests', 'cpu', SETTINGS.cpuRequest],
  ['requests', 'memory', SETTINGS.memoryRequest],
  ['requests', 'ephemeral-storage', SETTINGS.storageRequest],
  ['limits', 'cpu', SETTINGS.cpuLimit],
  ['limits', 'memory', SETTINGS.memoryLimit],
  ['limits', 'ephemeral-storage', SETTINGS.storageLimit],
];

export function defaultRevisionSpec(spec: Field, cluster: Cluster, creating: boolean): void {
  if (!isObject(spec.value)) return;
  const { release } = cluster;
  // Only 0.6 to 0.8 keep a timeout of zero.
  if (spec.value.timeoutSeconds === 0 && !release.within({ from: '0.6', to: '0.8' })) delete spec.value.timeoutSeconds;
  if (release.atLeast('0.3')) defaultTimeouts(spec, cluster);
  if (release.atLeast('0.9')) fill(spec, 'containerConcurrency', integerOf(cluster.value(SETTINGS.concurrency)));
  if (creating) fill(spec, 'enableServiceLinks', booleanOf(cluster.value(SETTINGS.serviceLinks)));
  if (release.atLeast('0.7')) defaultNames(spec, cluster);
  const containers = containersOf(spec);
  for (const container of containers) {
    if (release.atLeast('0.5')) defaultResources(container, cluster);
    if (release.atLeast('0.8')) defaultReadiness(container, servesRequests(container, containers), cluster);
    makeMountsReadOnly(container, spec.get('volumes').items);
  }
  if (cluster.enables(FLAGS.secureDefaults) !== 'yes') return;
  for (const container of allContainersOf(spec)) defaultSecurity(container, spec.get('securityContext'), cluster);
}

function defaultTimeouts(spec: Field, cluster: Cluster): void {
  const timeout = fill(spec, 'timeoutSeconds', integerOf(cluster.value(SETTINGS.timeout))).number ?? 0;
  if (!cluster.release.atLeast('1.13')) return;
  const fillIfShorter = (key: string, text: string) => {
    const seconds = parseInteger(text);
    if (seconds && seconds < timeout) fill(spec, key, seconds);
  };
  fillIfShorter('idleTimeoutSeconds', cluster.value(SETTINGS.idleTimeout));
  fillIfShorter(
    'responseStartTimeoutSeconds',
    cluster.value(SETTINGS.responseStartTimeout) || cluster.value(SETTINGS.timeout),
  );
}

function defaultNames(spec: Field, cluster: Cluster): void {
  const taken = new Set(allContainersOf(spec).map((container) => container.get('name').string));
  const nameEach = (containers: readonly Field[], template: string) => {
    const stem = template.includes('{{') ? unknown(template) : template;
    let suffix = 0;
    for (const container of containers.filter((one) => !one.get('name').present)) {
      let name = stem;
      if (containers.length > 1 || taken.has(stem)) {
        do name = `${stem}-${suffix++}`;
        while (taken.has(name));
      }
      fill(container, 'name', name);
    }
  };
  nameEach(containersOf(spec), cluster.value(SETTINGS.containerName));
  if (cluster.release.atLeast('1.1')) {
    nameEach(spec.get('initContainers').items, cluster.value(SETTINGS.initContainerName));
  }
}

function defaultResources(container: Field, cluster: Cluster): void {
  for (const [list, name, setting] of RESOURCES) {
    const amount = cluster.value(setting);
    if (amount !== '') fill(fill(container.get('resources'), list, {}), name, amount);
  }
}

function defaultReadiness(container: Field, serving: boolean, { release }: Cluster): void {
  const probe = serving ? fill(container, 'readinessProbe', {}) : container.get('readinessProbe');
  if (serving && !PROBE_HANDLERS.some((handler) => probe.get(handler).present)) fill(probe, 'tcpSocket', {});
  fill(probe, 'successThreshold', 1);
  if (release.atLeast('0.21') && probe.get('periodSeconds').present) {
    fill(probe, 'failureThreshold', 3);
    fill(probe, 'timeoutSeconds', 1);
  }
}

function makeMountsReadOnly(container: Field, volumes: readonly Field[]): void {
  const writable = new Set(volumes.filter(mayBeWritable).map((volume) => volume.get('name').string));
  for (const mount of container.get('volumeMounts').items) {
    if (!writable.has(mount.get('name').string)) fill(mount, 'readOnly', true);
  }
}

function defaultSecurity(container: Field, pod: Field, cluster: Cluster): void {
  const context = fill(container, 'securityContext', {});
  fill(context, 'allowPrivilegeEscalation', false);
  if (pod.at('seccompProfile.type').empty) fill(fill(context, 'seccompProfile', {}), 'type', 'RuntimeDefault');
  const lowPort = container.get('ports').items.some((port) => (port.get('containerPort').number ?? 0) < 1024);
  fill(context, 'capabilities', lowPort ? { drop: ['ALL'], add: ['NET_BIND_SERVICE'] } : { drop: ['ALL'] });
  const nonRoot = cluster.release.atLeast('1.12') && cluster.value(FLAGS.secureDefaults).toLowerCase() === 'enabled';
  if (nonRoot && !pod.get('runAsNonRoot').present) fill(context, 'runAsNonRoot', true);
}

function integerOf(text: string): Json {
  return parseInteger(text) ?? unknown(text);
}

function booleanOf(text: string): Json | undefined {
  if (isUnknown(text)) return text;
  return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined;
}
