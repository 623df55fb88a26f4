import type { Rule } from '../rule.js';

export const argoRolloutsRules: readonly Rule[] = [];
