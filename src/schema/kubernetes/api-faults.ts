// Whether a release serves the apiVersion and kind that a manifest names.
import { NEWEST, Release } from '../../formats/release.js';
import { didYouMean } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import type { ObjectId } from '../../manifest/manifest.js';
import type { SchemaFault } from '../kind-schema.js';
import { livesIn } from '../type-shape.js';
import { builtInApis, type NamedApi } from './apis.js';

export const REMOVED_API = 'kubernetes/removed-api';
export const DEPRECATED_API = 'kubernetes/deprecated-api';
export const UNKNOWN_API = 'kubernetes/unknown-api';

const API_VERSION = ['apiVersion'];
const NEWER_RELEASE = `whether the cluster runs a release after ${NEWEST.kubernetes} that added it`;

export function isServed(api: NamedApi, release: Release): boolean {
  return api.served !== undefined && livesIn(api.served, release);
}

/** Set where the release is newer than our schemas, and so may have what they lack. */
export function newerThanKnown(release: Release): string | undefined {
  return release.atMost(NEWEST.kubernetes)
    ? undefined
    : `whether Kubernetes ${String(release)} added it, as that release is checked as ${NEWEST.kubernetes}`;
}

export function apiFaults(api: NamedApi, release: Release): SchemaFault[] {
  const { apiVersion, kind, exists, deprecated } = api;
  const is = `is "${apiVersion}", but`;
  const successor = api.successor ?? newestOf(kind, release)?.apiVersion;
  const remedy = successor && `Use ${successor} instead, and check whether its fields differ.`;
  const fault = { path: API_VERSION, remedy };

  if (isServed(api, release)) {
    if (!deprecated || !release.atLeast(deprecated)) return [];
    const end = exists.until ? `, and is removed in ${after(exists.until)}` : '';
    const what = `${is} that version of ${kind} is deprecated since Kubernetes ${deprecated}${end}`;
    return [{ ...fault, rule: DEPRECATED_API, what }];
  }
  if (exists.until && !release.atMost(exists.until)) {
    const what = `${is} Kubernetes ${after(exists.until)} removed that version of ${kind}`;
    return [{ ...fault, rule: REMOVED_API, what, remedy: remedy ?? 'Remove the object: the kind has no successor.' }];
  }
  if (exists.since && !release.atLeast(exists.since)) {
    const what = `${is} that version of ${kind} came with Kubernetes ${exists.since}, after ${String(release)}`;
    return [{ ...fault, rule: UNKNOWN_API, what }];
  }
  const unchecked = {
    rule: 'not-checked',
    path: API_VERSION,
    what: `${is} there is no schema for that version of ${kind}`,
  };
  const what = `${is} Kubernetes ${String(release)} does not serve that version of ${kind} by default`;
  return [{ ...fault, rule: UNKNOWN_API, what, dependsOn: 'whether the cluster switches that API on' }, unchecked];
}

/** For a manifest that names no built-in API: a fault if it was surely meant to, or undefined if it may be another's. */
export function misspeltApi(root: Field, { group, kind }: ObjectId, release: Release): SchemaFault | undefined {
  const inGroup = builtInApis().filter((api) => api.group === group);
  // A CRD's group has a dot, so a group without one is built in or nothing.
  if (inGroup.length === 0 && group.includes('.')) return undefined;
  const apiVersion = root.get('apiVersion');
  const graduation = mayGraduate(kind, inGroup, release) ? NEWER_RELEASE : undefined;
  const dependsOn = inGroup.length > 0 ? (newerThanKnown(release) ?? graduation) : undefined;

  const right = newestOf(kind, release, inGroup) ?? newestOf(kind, release);
  if (right ?? inGroup.some((api) => api.kind === kind)) {
    const what = `is ${apiVersion.shown}, which has no ${kind}`;
    const remedy = right && `Did you mean "${right.apiVersion}"?`;
    return { rule: UNKNOWN_API, path: API_VERSION, what, remedy, dependsOn, fix: right && { set: right.apiVersion } };
  }
  if (inGroup.length === 0) return undefined;

  const meant = didYouMean(kind, [...new Set(inGroup.map((api) => api.kind))]);
  // Other tools' files say `v1` too, such as a kubeconfig or an OpenShift template.
  if (!meant && group === '') return undefined;
  return {
    rule: UNKNOWN_API,
    path: ['kind'],
    what: `is ${root.get('kind').shown}, which is not a kind of ${apiVersion.shown}`,
    ...(meant && { remedy: `Did you mean "${meant}"?`, fix: { set: meant } }),
    dependsOn: dependsOn ?? (meant || !group.includes('.') ? undefined : 'whether a newer release or a CRD adds it'),
  };
}

/** The newest release is also the default, so the cluster may be later, and serve a kind that was still alpha or beta. */
function mayGraduate(kind: string, inGroup: readonly NamedApi[], release: Release): boolean {
  const current = inGroup.filter((api) => api.kind === kind && livesIn(api.exists, release));
  return release.atLeast(NEWEST.kubernetes) && current.length > 0 && !current.some(isStable);
}

function isStable({ apiVersion }: NamedApi): boolean {
  return /v\d+$/.test(apiVersion);
}

function newestOf(kind: string, release: Release, among = builtInApis()): NamedApi | undefined {
  const served = among.filter((api) => api.kind === kind && isServed(api, release));
  return served.findLast(isStable) ?? served.at(-1);
}

function after(release: string): string {
  const { major, minor } = Release.of(release);
  return `${major}.${minor + 1}`;
}
