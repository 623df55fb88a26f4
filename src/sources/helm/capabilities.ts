// Offline, Helm claims every API version that it was ever built with and no kind at all, so charts pick the wrong ones.
import type { Config } from '../../config/config.js';
import { NEWEST, Release } from '../../formats/release.js';
import type { ChartFiles } from './chart-files.js';

/** The release that stopped serving each. */
const REMOVED = new Map([
  ['apps/v1beta1', '1.16'],
  ['apps/v1beta2', '1.16'],
  ['admissionregistration.k8s.io/v1beta1', '1.22'],
  ['apiextensions.k8s.io/v1beta1', '1.22'],
  ['extensions/v1beta1', '1.22'],
  ['networking.k8s.io/v1beta1', '1.22'],
  ['rbac.authorization.k8s.io/v1beta1', '1.22'],
  ['scheduling.k8s.io/v1beta1', '1.22'],
  ['autoscaling/v2beta1', '1.25'],
  ['batch/v1beta1', '1.25'],
  ['policy/v1beta1', '1.25'],
  ['autoscaling/v2beta2', '1.26'],
  ['storage.k8s.io/v1beta1', '1.27'],
]);

const QUESTION = /(APIVersions\.Has\s+")([^"]+)"/g;
const BUILT_IN_KIND =
  /"((?:(?:apps|batch|policy|autoscaling|(?!gateway\.|snapshot\.|autoscaling\.)[a-z.]+\.k8s\.io)\/)?v\d\/[A-Z]\w+)"/g;

function kubernetesOf(config: Config): Release {
  return config.versions.kubernetes ?? Release.of(NEWEST.kubernetes);
}

export function kubeVersionOf(config: Config): string {
  return `${kubernetesOf(config).toString()}.0`;
}

export function asksForVersion(chart: ChartFiles): boolean {
  return [...chart.values()].some(({ bytes }) => bytes.includes('kubeVersion') || bytes.includes('KubeVersion'));
}

/** The built-in kinds of stable versions that a template names, as `policy/v1/PodDisruptionBudget`. */
export function kindsAskedFor(template: string): string[] {
  return [...template.matchAll(BUILT_IN_KIND)].map(([, kind = '']) => kind);
}

/** Helm has no flag that takes a version away, so the template is made to ask for one that does not exist. */
export function withoutRemovedVersions(template: Buffer, config: Config): Buffer | string {
  if (!template.includes('APIVersions.Has')) return template;
  return template.toString().replace(QUESTION, (question, start: string, version: string) => {
    const removedIn = REMOVED.get(version);
    return removedIn && kubernetesOf(config).atLeast(removedIn) ? `${start}removed.${version}"` : question;
  });
}
