import type { Release, ReleaseRange } from '../../formats/release.js';
import { listOf } from '../../formats/wording.js';
import type { ObjectId } from '../../manifest/manifest.js';
import type { SchemaFault } from '../kind-schema.js';
import { CONFIGURATION, DOMAIN_MAPPING, POD_AUTOSCALER, REVISION, ROUTE, SERVICE } from './kinds.js';

export const API_VERSION = 'knative/api-version';

type Versions = ReadonlyMap<string, ReleaseRange>;

const versions = (ranges: Record<string, ReleaseRange>): Versions => new Map(Object.entries(ranges));
const serving = versions({ v1: { from: '0.9' }, v1beta1: { from: '0.7', to: '0.18' }, v1alpha1: { to: '0.18' } });

/** The releases that serve each version of each kind, the newest version first. */
export const SERVED: ReadonlyMap<string, Versions> = new Map([
  ...[SERVICE, CONFIGURATION, ROUTE, REVISION].map((kind) => [kind, serving] as const),
  [DOMAIN_MAPPING, versions({ v1beta1: { from: '0.25' }, v1alpha1: { from: '0.19', to: '1.11' } })],
  [POD_AUTOSCALER, versions({ v1alpha1: {} })],
]);

/** The name in data/types.json. The versions of a kind share one type, but for v1alpha1 of the four oldest kinds. */
export function typeOf({ groupKind, version, kind }: ObjectId): string {
  return `serving.${version === 'v1alpha1' && SERVED.get(groupKind) === serving ? version : 'v1'}.${kind}`;
}

export function notServed({ group, groupKind, version, kind }: ObjectId, release: Release): SchemaFault | undefined {
  const ranges = SERVED.get(groupKind) ?? versions({});
  const range = ranges.get(version);
  if (range && release.within(range)) return undefined;
  const served = [...ranges].filter(([, each]) => release.within(each)).map(([name]) => `${group}/${name}`);
  const reason =
    range?.from && !release.atLeast(range.from)
      ? `it came with ${range.from}`
      : `${range?.to} was the last to serve it`;
  const elsewhere = 'set versions.knative to the release that the cluster runs';
  const remedies = [...(served.length > 0 ? [`use ${listOf(served, 'or')}`] : []), ...(range ? [elsewhere] : [])];
  return {
    rule: API_VERSION,
    path: ['apiVersion'],
    what: `is not a version of ${kind} in Knative ${String(release)}${range ? `: ${reason}` : ''}`,
    remedy: `${(remedies.join(', or ') || elsewhere).replace(/^./, (letter) => letter.toUpperCase())}.`,
  };
}
