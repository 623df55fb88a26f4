import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CLAIM, deployment, misspelt, UNKNOWN_KIND } from '../github/manifests.js';
import { checkFiles } from '../support/check.js';

const texts = [deployment(), deployment({ app: 'basket' }), misspelt('cart'), misspelt('search'), CLAIM, UNKNOWN_KIND];
const paths = [...'abcdef'].flatMap((directory) => [`${directory}/1.yaml`, `${directory}/2.yaml`]);
const tree = fc.dictionary(fc.constantFrom(...paths), fc.constantFrom(...texts), { maxKeys: 8 });
const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();

test('the shards add up to exactly one run', async () => {
  const property = fc.asyncProperty(
    tree,
    tree,
    fc.integer({ min: 2, max: 4 }),
    fc.boolean(),
    async (base, head, count, all) => {
      const whole = await checkFiles({ base, head, all });
      const shards = await Promise.all(
        Array.from({ length: count }, (_, i) => checkFiles({ base, head, all, shard: { index: i + 1, count } })),
      );
      for (const part of ['findings', 'changes', 'skipped'])
        expect(sorted(shards.flatMap((shard) => shard[part]))).toEqual(sorted(whole[part]));
      expect(shards.reduce((sum, { summary }) => sum + summary.checked, 0)).toBe(whole.summary.checked);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('the shards are of a size', async () => {
  const head = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`apps/app-${i}/a.yaml`, CLAIM]));
  for (const index of [1, 2, 3, 4])
    expect((await checkFiles({ head, shard: { index, count: 4 } })).summary.checked).toBeGreaterThan(30);
});
