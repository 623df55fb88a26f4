import type { AddOn } from '../formats/add-ons.js';
import { crdRules } from './crd/index.js';
import { kubernetesRules } from './kubernetes/index.js';
import type { Rule } from './rule.js';
import { buildRules } from './source/builds.js';
import { yamlRules } from './source/yaml.js';

/** The rules that any run may need. */
export const commonRules: readonly Rule[] = [...yamlRules, ...buildRules, ...kubernetesRules, ...crdRules];

/** These judge only the kinds of their own add-on. */
export const ADD_ON_RULES: Readonly<Record<AddOn, () => Promise<readonly Rule[]>>> = {
  knative: async () => (await import('./knative/index.js')).knativeRules,
  'argo-rollouts': async () => (await import('./argo-rollouts/index.js')).argoRolloutsRules,
  openshift: async () => (await import('./openshift/index.js')).openshiftRules,
};
