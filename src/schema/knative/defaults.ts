// What Knative's defaulting webhook and the defaults of its CRDs fill in. The object is already decoded.
import type { Field } from '../../manifest/field.js';
import { isUnknown } from '../../manifest/unknown.js';
import type { Cluster } from './cluster.js';
import { drop, fill } from './fill.js';
import { CLASS_ANNOTATION, HPA, KPA, METRIC_ANNOTATION } from './kinds.js';
import { containersOf, keepsRevisionName, modeOf, PROBES, revisionOf } from './layout.js';
import { defaultRevisionSpec } from './revision-defaults.js';
import { SETTINGS } from './settings.js';

export function applyKnativeDefaults(object: Field, live: Field | undefined, cluster: Cluster): void {
  const kind = object.get('kind').string;
  if (kind === 'PodAutoscaler') defaultAutoscaler(object, cluster);
  if (kind === 'Service' || kind === 'Route') defaultTraffic(object, cluster);
  if (kind === 'Service' || kind === 'Configuration' || kind === 'Revision') defaultRevision(object, live, cluster);
}

/** The webhook leaves a Revision that already exists as it is sent, although the stored one has its defaults. */
export function skipsDefaults(object: Field, live: Field | undefined, { release }: Cluster): boolean {
  if (!live) return false;
  if (object.get('kind').value !== 'Revision') return release.atLeast('1.9') && keepsRevisionName(live, object);
  return release.atLeast('0.18') && !object.get('apiVersion').string.endsWith('/v1alpha1');
}

function defaultRevision(object: Field, live: Field | undefined, cluster: Cluster): void {
  const { release } = cluster;
  const spec = revisionOf(object).get('spec');
  if (release.atLeast('0.7')) {
    // The webhook rewrites v1alpha1 in the newer form, which has none of these.
    for (const key of ['generation', 'servingState', 'concurrencyModel', 'buildName']) drop(spec, key);
  }
  if (!release.atLeast('0.9')) defaultConcurrency(spec);
  if (!skipsDefaults(object, live, cluster)) defaultRevisionSpec(spec, cluster, live === undefined);
  if (!release.atLeast('0.23')) return;
  for (const container of containersOf(spec)) {
    for (const port of container.get('ports').items) fill(port, 'protocol', 'TCP');
    for (const probe of PROBES) fill(container.get(probe).get('grpc'), 'service', '');
  }
}

/** For as long as the concurrency was no pointer, so that zero was the same as none. */
function defaultConcurrency(spec: Field): void {
  if (spec.get('containerConcurrency').value === 0) drop(spec, 'containerConcurrency');
  if (spec.get('concurrencyModel').value === 'Single') fill(spec, 'containerConcurrency', 1);
}

function defaultTraffic(object: Field, { release }: Cluster): void {
  if (!release.atLeast('0.6') || modeOf(object)) return;
  const spec = object.get('spec');
  if (object.get('kind').value === 'Service' && spec.get('traffic').empty) {
    drop(spec, 'traffic');
    fill(spec, 'traffic', [{ percent: 100 }]);
  }
  for (const target of spec.get('traffic').items) {
    fill(target, 'latestRevision', target.get('revisionName').empty);
    fill(target, 'percent', 0);
  }
}

function defaultAutoscaler(object: Field, cluster: Cluster): void {
  const { release } = cluster;
  if (release.atMost('0.5')) defaultConcurrency(object.get('spec'));
  if (!release.atLeast('0.3')) return;
  const annotations = fill(object.get('metadata'), 'annotations', {});
  const { string: scaler } = fill(annotations, CLASS_ANNOTATION, cluster.value(SETTINGS.autoscalerClass));
  const forOthers = isUnknown(scaler) ? scaler : release.atLeast('0.7') ? '' : undefined;
  fill(annotations, METRIC_ANNOTATION, scaler === KPA ? 'concurrency' : scaler === HPA ? 'cpu' : forOthers);
}
