import { addOnOf, type AddOn } from '../formats/add-ons.js';
import type { Forecaster } from './forecaster.js';
import { kubernetesForecasters } from './kubernetes/index.js';

const ADD_ON_FORECASTERS: Record<AddOn, () => Promise<readonly Forecaster[]>> = {
  knative: async () => (await import('./knative/index.js')).knativeForecasters,
  'argo-rollouts': async () => (await import('./argo-rollouts/index.js')).argoRolloutsForecasters,
  openshift: async () => (await import('./openshift/index.js')).openshiftForecasters,
};

export async function forecastersFor(groupKind: string): Promise<Forecaster[]> {
  const addOn = addOnOf(groupKind);
  const own = addOn ? await ADD_ON_FORECASTERS[addOn]() : [];
  return [...kubernetesForecasters, ...own].filter(({ kinds }) => kinds.includes(groupKind));
}
