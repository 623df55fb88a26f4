import type { Rule } from '../rule.js';

export const openshiftRules: readonly Rule[] = [];
