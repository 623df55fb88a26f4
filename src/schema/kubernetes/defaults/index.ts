import { definitionDefaults } from '../../crd/definition-defaults.js';
import type { Defaults } from '../../defaults.js';
import { podDefaults } from './pod.js';
import { resourceDefaults } from './resources.js';
import { workloadDefaults } from './workloads.js';

export const kubernetesDefaults: readonly Defaults[] = [
  podDefaults,
  workloadDefaults,
  resourceDefaults,
  definitionDefaults,
];
