import { describe, expect, test } from '@jest/globals';
import { checkObjects, errorsOf } from './run.js';

/** Tests the forecast of one kind. Each case is `[{ base, head, context, config }, ...effects]`, and raises no error. */
export function forecastTable(kind, cases) {
  describe(kind, () => {
    test.each(Object.entries(cases))('%s', async (_, [setup, ...expected]) => {
      const result = await checkObjects(setup);
      expect(errorsOf(result)).toEqual([]);
      expect(result.changes.find(({ resource }) => resource.startsWith(kind)).effects).toEqual(expected);
    });
  });
}
