import { argoRolloutsForecasters } from './argo-rollouts/index.js';
import type { Forecaster } from './forecaster.js';
import { knativeForecasters } from './knative/index.js';
import { kubernetesForecasters } from './kubernetes/index.js';
import { openshiftForecasters } from './openshift/index.js';

const ALL = [...kubernetesForecasters, ...knativeForecasters, ...argoRolloutsForecasters, ...openshiftForecasters];

export function forecastersFor(groupKind: string): Forecaster[] {
  return ALL.filter(({ kinds }) => kinds.includes(groupKind));
}
