import { describe, expect, test } from '@jest/globals';
import { ADD_ONS, addOnOf } from '../../src/formats/add-ons.js';
import { allRules } from '../../src/rules/index.js';
import { ADD_ON_RULES } from '../../src/rules/sets.js';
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

test.each(ADD_ONS)('the rules of %s judge only its own kinds, as no other loads them', async (addOn) => {
  const kinds = (await ADD_ON_RULES[addOn]()).flatMap((rule) => rule.kinds);
  expect(new Set(kinds.map(addOnOf))).toEqual(new Set([addOn]));
});
