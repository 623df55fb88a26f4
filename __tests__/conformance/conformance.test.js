import { describe, expect, test } from '@jest/globals';
import { errorsOf } from '../support/run.js';
import { describeWith } from '../support/tools.js';
import { checkCase, readCases, score, SCORED } from './cases.js';
import { faultIn, SCENARIOS } from './scenario.js';

test.each(SCORED)('every recorded %s case gets its verdict', async (name) => {
  const { missed, falseAlarms, misplaced, named } = await score(readCases(name));
  expect({ missed, falseAlarms }).toEqual({ missed: [], falseAlarms: [] });
  if (name === 'kubernetes') expect(misplaced.length / named).toBeLessThan(0.05);
});

test.each(readCases('knative-flags'))('$id warns, and names its setting', async (item) => {
  const result = await checkCase(item);
  expect(errorsOf(result)).toEqual([]);
  const messages = result.findings.map(({ message }) => message).join('\n');
  for (const flag of item.flag.split(',')) expect(messages).toContain(flag);
});

test.each(readCases('cluster-state').filter(({ system }) => system === 'kubernetes'))(
  '$id warns, and says what it depends on',
  async (item) => {
    const { findings } = await checkCase(item);
    expect(findings).toEqual([
      expect.objectContaining({ severity: 'warning', message: expect.stringContaining('is refused depends on') }),
    ]);
  },
);

const holds = (names) => () =>
  test.each(names)('%s holds', async (name) => expect(await faultIn(name)).toBeUndefined());
const rendered = SCENARIOS.filter((name) => /^(helm|kustomize)-/.test(name));
describe('scenarios', holds(SCENARIOS.filter((name) => !rendered.includes(name))));
describeWith(['kustomize', 'helm'], 'rendered scenarios', holds(rendered));
