import type { System } from './release.js';

/** A system on top of Kubernetes. Its schemas, rules and forecasts are loaded only for a run that meets it. */
export type AddOn = Exclude<System, 'kubernetes'>;

/** What each one's API groups end in. */
export const DOMAINS: Readonly<Record<AddOn, string>> = {
  knative: '.knative.dev',
  'argo-rollouts': 'argoproj.io',
  openshift: '.openshift.io',
};

export const ADD_ONS = Object.keys(DOMAINS) as readonly AddOn[];

export function addOnOf(groupKind: string): AddOn | undefined {
  return ADD_ONS.find((addOn) => groupKind.includes(`${DOMAINS[addOn]}/`));
}
