import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { formatJson } from '../../src/report/json.js';
import { cleanResult, variedResult } from './results.js';

// The published schema allows new keys. Here it is closed, so that a key which it does not describe fails.
const closed = (_, value) => (value?.type === 'object' ? { ...value, additionalProperties: false } : value);
const schema = JSON.parse(readFileSync(new URL('../../schemas/report.schema.json', import.meta.url), 'utf8'), closed);
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

test.each([variedResult, cleanResult])("the report's schema describes every key of %p", async (result) => {
  validate(JSON.parse(formatJson(await result())));
  expect(validate.errors).toBeNull();
});

test('the schema refuses a finding without a line', async () => {
  const result = await variedResult();
  expect(validate({ ...result, findings: [{ ...result.findings[0], line: undefined }] })).toBe(false);
});
