// kubeconform's `-schema-location` templates.
import type { Release } from '../../../formats/release.js';
import type { ObjectId } from '../../../manifest/manifest.js';

const PLACEHOLDER = /\{\{\s*\.?(.*?)\s*\}\}/g;

type Fill = (id: ObjectId, release: Release | undefined) => string;

const VARIABLES = new Map<string, Fill>([
  ['ResourceKind', ({ kind }) => kind.toLowerCase()],
  ['ResourceAPIVersion', ({ version }) => version],
  ['Group', ({ group }) => group],
  ['KindSuffix', ({ group, version }) => `-${group.split('.')[0]}-${version}`.toLowerCase()],
  ['StrictSuffix', () => '-strict'],
  [
    'NormalizedKubernetesVersion',
    (_, release) => (release ? `v${String(release)}.${release.patch < Infinity ? release.patch : 0}` : 'master'),
  ],
]);

/** What kubeconform appends to a location that does not name a file. */
export const REGISTRY_LAYOUT =
  '/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json';

export const TEMPLATE_VARIABLES = [...VARIABLES.keys()];

export function hasKnownVariables(template: string): boolean {
  return !template
    .replace(PLACEHOLDER, (placeholder, name: string) => (VARIABLES.has(name) ? '' : placeholder))
    .includes('{{');
}

/**
 * The places to try: that of the release, and then that of `master`, which kubeconform assumes.
 * None where the object's type, which the pull request chooses, could steer the path elsewhere.
 */
export function fillTemplate(template: string, id: ObjectId, release: Release | undefined): string[] {
  if (![...id.group.split('.'), id.version, id.kind].every((part) => /^[A-Za-z0-9][-A-Za-z0-9]*$/.test(part)))
    return [];
  const fill = (one: Release | undefined) =>
    template.replace(PLACEHOLDER, (_, name: string) => VARIABLES.get(name)?.(id, one) ?? '');
  return [...new Set([release, undefined].map(fill))];
}
