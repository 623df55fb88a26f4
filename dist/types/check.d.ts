import type { CheckOptions } from './options.js';
import type { CheckResult } from './verdict/result.js';
/** Says whether the cluster will refuse a change. It rejects with `CannotRunError` where it could not look. */
export declare function check(options?: CheckOptions): Promise<CheckResult>;
