import { Release } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import { POD_AUTOSCALER, REVISION } from './kinds.js';

/**
 * With no version set: the releases by which an object must be judged, or none for the newest. Each stands for a run of
 * releases with the same rules, and the fields of the spec on either side tell which runs can have served it.
 */
export function impliedKnativeReleases(before: Manifest | undefined, after: Manifest): readonly Release[] {
  const { groupKind, version } = after.id;
  if (version !== 'v1alpha1' || (groupKind !== REVISION && groupKind !== POD_AUTOSCALER)) return [];
  const specs = [before, after].map((manifest) => new Field(manifest?.object).get('spec'));
  const has = (...keys: string[]) => specs.some((spec) => keys.some((key) => spec.get(key).present));
  return (groupKind === REVISION ? revisionReleases(has) : autoscalerReleases(has)).map((text) => Release.of(text));
}

type Has = (...keys: string[]) => boolean;

function revisionReleases(has: Has): string[] {
  if (has('containers')) return ['0.18'];
  const first = has('timeoutSeconds', 'volumes') ? [] : ['0.2'];
  // From 0.7 these are dropped or refused, so a manifest that has them was written for an earlier release.
  const last = has('concurrencyModel', 'buildRef', 'buildName') ? [] : ['0.13'];
  return [...first, '0.5', ...last];
}

function autoscalerReleases(has: Has): string[] {
  if (!has('serviceName')) return [];
  return has('reachability') ? ['0.9'] : ['0.5'];
}
