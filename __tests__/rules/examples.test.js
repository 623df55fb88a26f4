import { describe, expect, test } from '@jest/globals';
import { allRules } from '../../src/rules/index.js';
import { checkObjects } from '../support/check.js';
import { describeWith } from '../support/tools.js';

const raisesItself = (rules) => () =>
  test.each(rules)('$id', async ({ id, releases, severity, docs: { example } }) => {
    const pinned = releases?.to && !example.files?.['.preapply.yaml'];
    const config = pinned ? { versions: { [releases.system]: releases.to } } : undefined;
    const { findings } = await checkObjects({ ...example, config });
    expect(findings.map((finding) => `${finding.rule} ${finding.severity}`)).toContainEqual(
      severity === 'warning' ? `${id} warning` : expect.stringMatching(`^${id} `),
    );
  });

const rendered = allRules.filter(({ id }) => id.startsWith('source/'));
describe('the example of a rule raises it', raisesItself(allRules.filter((rule) => !rendered.includes(rule))));
describeWith(['kustomize', 'helm'], 'the example of a source rule raises it', raisesItself(rendered));

test('rule ids are unique and well formed', () => {
  const ids = allRules.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z-]+\/[a-z0-9-]+$/.test(id))).toEqual([]);
});
