import type { Rule } from '../../rule.js';

export const resourceRules: readonly Rule[] = [];
