import { expect, test } from '@jest/globals';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { formatSarif } from '../../src/report/sarif.js';
import { allRules } from '../../src/rules/index.js';
import { awkwardResults, cleanResult, variedResult } from './results.js';

// The schema is of draft 4, but differs from draft 7 only in these two keys.
const schema = { ...createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json') };
delete schema.$schema;
delete schema.id;
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function validRun(result, links) {
  const log = JSON.parse(formatSarif(result, links));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

test('the schema refuses a wrong log', () => {
  expect(
    validate({ version: '2.1.0', runs: [{ tool: { driver: { name: 'a' } }, results: [{ level: 'notice' }] }] }),
  ).toBe(false);
});

test('a real result has its findings and what was not checked', async () => {
  const { results, invocations } = validRun(await variedResult());
  expect(results.map(({ level }) => level)).toEqual(['error', 'error', 'warning', 'note']);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'apps/a%20till%20%231.yaml' },
    region: { startLine: 7, startColumn: 3 },
  });
  expect(invocations[0].toolExecutionNotifications).toHaveLength(1);
});

test('a clean run has an empty list, so that code scanning closes old alerts', async () => {
  expect(validRun(await cleanResult()).results).toEqual([]);
});

test('every rule, a custom one too, has the texts that code scanning requires', async () => {
  const result = await variedResult();
  const ids = [...allRules.map(({ id }) => id), 'custom/ours'];
  const findings = ids.map((rule) => ({ ...result.findings[0], rule }));
  const { rules } = validRun({ ...result, findings }, { rule: (id) => `https://example.com/${id}` }).tool.driver;
  const short = { text: expect.stringMatching(/^[^]{1,1024}$/) };
  expect(rules).toMatchObject(
    ids.map((id) => ({ id, shortDescription: short, fullDescription: short, help: { text: expect.any(String) } })),
  );
});

test('findings past the limit of code scanning are left out, and that is said', async () => {
  const result = await variedResult();
  const [run] = JSON.parse(formatSarif({ ...result, findings: Array(25_001).fill(result.findings[0]) })).runs;
  expect(run.results).toHaveLength(25_000);
  expect(run.invocations[0].toolExecutionNotifications.at(-1).message.text).toContain('25000 of 25001');
});

test("no text of the user's makes the log invalid, a link or a workflow command", async () => {
  const property = fc.property(awkwardResults(await variedResult()), (result) => {
    expect(validRun(result).results[0].message.text).not.toContain('](');
    expect(formatSarif(result)).not.toContain('##[');
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
