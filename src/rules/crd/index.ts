import type { Rule } from '../rule.js';

export const crdRules: readonly Rule[] = [];
