import type { Release } from '../../formats/release.js';
import type { FieldPath } from '../../manifest/field.js';
import { CLOSED_SCHEMAS } from './kinds.js';

const OPEN_IN_POD =
  /^spec\.(template\.spec\.)?(affinity|dnsConfig|hostAliases|initContainers|securityContext|tolerations|topologySpreadConstraints)\./;
const OPEN_IN_VOLUME = /\.volumes\.\d+\.(csi|emptyDir|ephemeral|hostPath|image|persistentVolumeClaim)\./;
const OPEN_IN_ENV = /\.valueFrom\.(fieldRef|resourceFieldRef)\./;
const OPEN_METADATA = /^spec\.template\.metadata\./;

/** Whether the CRD lists the keys that are allowed at this path, so that the API server refuses any other. */
export function isListedInCrd(path: FieldPath, release: Release): boolean {
  const dotted = path.join('.');
  const open = [OPEN_IN_POD, OPEN_IN_VOLUME, OPEN_IN_ENV, OPEN_METADATA];
  return release.atLeast(CLOSED_SCHEMAS) && !open.some((pattern) => pattern.test(dotted));
}

/** Whether a key that Knative does not know is accepted at this path, and then has no effect. */
export function ignoresUnknownKey(path: FieldPath, release: Release): boolean {
  if (path[0] !== 'spec') return false;
  return release.atLeast(CLOSED_SCHEMAS) ? !isListedInCrd(path, release) : release.atMost('0.4');
}
