import { Release } from '../../formats/release.js';

export const ROLLOUT = 'argoproj.io/Rollout';
export const ANALYSIS_TEMPLATE = 'argoproj.io/AnalysisTemplate';
export const CLUSTER_ANALYSIS_TEMPLATE = 'argoproj.io/ClusterAnalysisTemplate';
export const EXPERIMENT = 'argoproj.io/Experiment';

/** The Kubernetes whose pod types and validation a release is built with. Ours reach back to 1.29. */
export function builtWith(release: Release): Release {
  return Release.of(release.atLeast('1.9') ? '1.34' : '1.29');
}

export const IGNORED_FIELD = 'argo-rollouts/ignored-field';
