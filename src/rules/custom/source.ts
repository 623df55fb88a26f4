import type { CustomRuleSetting } from '../../config/config.js';
import type { FieldPath } from '../../manifest/field.js';
import type { Change, Report } from '../rule.js';

/** One entry of `custom-rules`. */
export interface Source {
  setting: CustomRuleSetting;
  /** The path starts in the entry. */
  refuse(path: FieldPath, reason: string): never;
}

export type Check = (change: Change, report: Report) => void;
