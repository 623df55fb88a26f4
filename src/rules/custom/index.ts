import type { Config } from '../../config/config.js';
import type { Rule } from '../rule.js';

export function loadCustomRules(config: Config): Promise<readonly Rule[]> {
  if (config.customRules.length > 0) config.refuse(['custom-rules'], 'is not supported yet');
  return Promise.resolve([]);
}
