import type { Rule } from './rule.js';
import { ADD_ON_RULES, commonRules } from './sets.js';

const addOnRules = await Promise.all(Object.values(ADD_ON_RULES).map((load) => load()));

/** Every built-in rule. */
export const allRules: readonly Rule[] = [...commonRules, ...addOnRules.flat()];
