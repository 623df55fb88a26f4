import { argoRolloutsRules } from './argo-rollouts/index.js';
import { crdRules } from './crd/index.js';
import { knativeRules } from './knative/index.js';
import { kubernetesRules } from './kubernetes/index.js';
import { openshiftRules } from './openshift/index.js';
import type { Rule } from './rule.js';
import { buildRules } from './source/builds.js';
import { yamlRules } from './source/yaml.js';

/** Every built-in rule. */
export const allRules: readonly Rule[] = [
  ...yamlRules,
  ...buildRules,
  ...kubernetesRules,
  ...crdRules,
  ...knativeRules,
  ...argoRolloutsRules,
  ...openshiftRules,
];
