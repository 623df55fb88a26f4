import type { Rule } from '../rule.js';

export const knativeRules: readonly Rule[] = [];
