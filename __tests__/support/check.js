import { describe, expect, test } from '@jest/globals';
import { checkObjects, errorsOf } from './run.js';

export { checkFiles, checkObjects, comparisonOf, errorsOf, toYaml } from './run.js';

/**
 * Tests one rule. `valid` and `invalid` map a name to `{ base, head, context, config }`. A valid case raises neither
 * the rule nor any error. An invalid one raises it, with its `path`, `severity` (error by default) and `message` part.
 */
export function ruleTable(id, { valid = {}, invalid = {} }) {
  describe(id, () => {
    for (const [name, setup] of Object.entries(valid)) {
      test(`accepts ${name}`, async () => {
        const result = await checkObjects(setup);
        expect([...errorsOf(result), ...result.findings.filter(({ rule }) => rule === id)]).toEqual([]);
        expect(result.skipped).toEqual([]);
      });
    }
    for (const [name, { path, severity = 'error', message = '', ...setup }] of Object.entries(invalid)) {
      test(`reports ${name}`, async () => {
        const expected = {
          rule: id,
          severity,
          message: expect.stringContaining(message),
          ...(path !== undefined && { path }),
        };
        expect((await checkObjects(setup)).findings).toContainEqual(expect.objectContaining(expected));
      });
    }
  });
}
