import type { Rule } from '../rule.js';
import { resourceRules } from './resources/index.js';
import { structureRules } from './structure/index.js';
import { workloadRules } from './workloads/index.js';

export const kubernetesRules: readonly Rule[] = [...structureRules, ...workloadRules, ...resourceRules];
