import type { AddOn } from '../formats/add-ons.js';
import type { Forecaster } from './forecaster.js';
import { kubernetesForecasters } from './kubernetes/index.js';

const ADD_ON_FORECASTERS: Record<AddOn, () => Promise<readonly Forecaster[]>> = {
  knative: async () => (await import('./knative/index.js')).knativeForecasters,
  'argo-rollouts': async () => (await import('./argo-rollouts/index.js')).argoRolloutsForecasters,
  openshift: async () => (await import('./openshift/index.js')).openshiftForecasters,
};

/** An add-on may speak of another's kind, as Argo Rollouts does of a Deployment that a Rollout refers to. */
export async function forecastersFor(groupKind: string, addOns: readonly AddOn[]): Promise<Forecaster[]> {
  const added = await Promise.all(addOns.map((addOn) => ADD_ON_FORECASTERS[addOn]()));
  return [...kubernetesForecasters, ...added.flat()].filter(({ kinds }) => kinds.includes(groupKind));
}
