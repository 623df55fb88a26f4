import type { Change, Deletion } from '../rules/rule.js';

/** Says what the controllers do with an accepted change: a sentence or two, and only what git can know. */
export interface Forecaster {
  kinds: readonly string[];
  describe(change: Change): string[];
  describeDeletion?(deletion: Deletion): string[];
}
