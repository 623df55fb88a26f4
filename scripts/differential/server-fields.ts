// Whether a finding is at the field that the server's refusal names. The recorded cases are counted by this too.
import { VOLUME_SOURCES } from '../../src/rules/kubernetes/resources/storage/volume.js';

/** A manifest's path, and what the server calls it: after its internal Go types, or after the field it is copied to. */
const SERVER_NAMES: readonly [RegExp, string][] = [
  [new RegExp(`^spec\\.(?=(?:${VOLUME_SOURCES.join('|')})\\.)`), 'spec.persistentvolumesource.'],
  [/^spec\.volumeMode\./, 'volumeMode.'],
  [/^spec\.attachRequired\./, 'spec.attachedRequired.'],
  [/^spec\.loadBalancerSourceRanges\./, 'spec.LoadBalancerSourceRanges.'],
  [/^spec\.clusterIP\./, 'spec.clusterIPs.0.'],
  [/^stringData\./, 'data.'],
  [/^overhead\.podFixed\./, 'overhead.limits.'],
  [/(^|\.template\.)metadata\.(?=labels\.|annotations\.)/, '$1'],
  [/\.(volumeMounts|ownerReferences|matchExpressions)\.\d+\./, '.$1.'],
  [/\.downwardAPI\.items\.\d+\./, '.downwardAPI.'],
  [/\.resources\.requests\.storage\./, '.resources.storage.'],
  [/^spec\.taints\./, 'metadata.taints.'],
  [/^spec\.versions\.\d+\.schema\./, 'spec.validation.'],
  [/^spec\.versions\.\d+\.(additionalPrinterColumns\.\d+)\.jsonPath\./, 'spec.$1.JSONPath.'],
  [/^spec\.versions\.\d+\.(?=additionalPrinterColumns\.|subresources\.|selectableFields\.)/, 'spec.'],
];

/** `literal`: a path is at or under one of the fields as text. `renamed`: only under the server's name for it. */
export function agreement(paths: readonly string[], fields: readonly string[]): 'literal' | 'renamed' | undefined {
  const isNamed = (path: string) => fields.some((field) => path.startsWith(dotted(field)));
  const ours = paths.map(dotted);
  if (ours.some(isNamed)) return 'literal';
  const renamed = ours.flatMap((path) => SERVER_NAMES.map(([pattern, name]) => path.replace(pattern, name)));
  return renamed.some(isNamed) ? 'renamed' : undefined;
}

/** The server writes a map's key in brackets. The last dot keeps `port` from matching `ports`. */
function dotted(path: string): string {
  return `${path.replace(/\[([^\]]*)\]/g, '.$1')}.`;
}
