// Where each API version keeps the parts that all of them have.
import type { Field } from '../../manifest/field.js';

/** A v1alpha1 Service may put its Configuration under one of these, which also decides where its traffic goes. */
export const SERVICE_MODES = ['runLatest', 'pinned', 'release', 'manual'];

export function modeOf(object: Field): Field | undefined {
  const spec = object.get('spec');
  const name = SERVICE_MODES.find((mode) => spec.get(mode).present);
  return name === undefined ? undefined : spec.get(name);
}

/** The Configuration's spec, in a Service or a Configuration. */
export function configurationOf(object: Field): Field {
  return modeOf(object)?.get('configuration') ?? object.get('spec');
}

/** What has a Revision's metadata and spec: the template of a Service or a Configuration, or the Revision itself. */
export function revisionOf(object: Field): Field {
  if (object.get('kind').value === 'Revision') return object;
  const configuration = configurationOf(object);
  const early = configuration.get('revisionTemplate');
  return early.present ? early : configuration.get('template');
}

export function containersOf(spec: Field): readonly Field[] {
  const single = spec.get('container');
  return single.present ? [single] : spec.get('containers').items;
}

export function allContainersOf(spec: Field): readonly Field[] {
  return [...containersOf(spec), ...spec.get('initContainers').items];
}

/** Of several containers, the one with a port gets the requests. The rest are sidecars. */
export function servesRequests(container: Field, containers: readonly Field[]): boolean {
  return containers.length === 1 || !container.get('ports').empty;
}

/** Knative makes the mounts of every other volume read-only. */
export function mayBeWritable(volume: Field): boolean {
  return ['emptyDir', 'persistentVolumeClaim', 'ephemeral'].some((source) => volume.get(source).present);
}

export const PROBES = ['readinessProbe', 'livenessProbe', 'startupProbe'];
export const PROBE_HANDLERS = ['httpGet', 'tcpSocket', 'exec', 'grpc'];

/** Whether the update keeps the name that the template gives its Revision. */
export function keepsRevisionName(old: Field, object: Field): boolean {
  const { string: name } = revisionOf(object).at('metadata.name');
  return name !== '' && name === revisionOf(old).at('metadata.name').string;
}
