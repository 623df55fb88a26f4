import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { formatJunit } from '../../src/report/junit.js';
import { awkwardResults, cleanResult, variedResult } from './results.js';

/** Throws unless the report is well-formed XML. */
function elementsOf(result) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ ...attributes, tag: name }));
  parser.write(formatJunit(result)).close();
  return elements;
}

const tags = (elements) => elements.map(({ tag }) => tag);

test('errors fail, other findings pass with their text, and what was not checked is skipped', async () => {
  const elements = elementsOf(await variedResult());
  expect(tags(elements).filter((tag) => !tag.startsWith('test'))).toEqual([
    'failure',
    'failure',
    'failure',
    'system-out',
    'system-out',
    'skipped',
  ]);
  expect(elements[1]).toMatchObject({ tests: '6', failures: '3', skipped: '1' });
  expect(elements[4]).toMatchObject({
    name: 'kubernetes/unknown-field at 7:3',
    file: 'apps/a till #1.yaml',
    line: '7',
  });
});

test('a clean run has one test, which passes', async () => {
  expect(tags(elementsOf(await cleanResult()))).toEqual(['testsuites', 'testsuite', 'testcase']);
});

test("no text of the user's breaks the XML", async () => {
  const result = await variedResult();
  const property = fc.property(awkwardResults(result), (awkward) => {
    expect(tags(elementsOf(awkward))).toEqual(tags(elementsOf(result)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
