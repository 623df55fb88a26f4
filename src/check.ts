import { compare } from './git/compare.js';
import type { CheckOptions } from './options.js';
import { OWNER_TEXTS } from './sources/markers.js';
import type { CheckResult } from './verdict/result.js';

/** Says whether the cluster will refuse a change. It rejects with `CannotRunError` where it could not look. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  // Most of the program loads while git works.
  const [comparison, { checkComparison, configOf }] = await Promise.all([
    compare(options, OWNER_TEXTS),
    import('./pipeline.js'),
  ]);
  return checkComparison(comparison, await configOf(comparison, options), options);
}
