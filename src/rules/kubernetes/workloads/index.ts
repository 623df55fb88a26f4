import type { Rule } from '../../rule.js';

export const workloadRules: readonly Rule[] = [];
