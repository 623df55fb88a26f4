import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatGithub } from '../../src/report/github.js';
import { parseCommands } from '../github/stand-in/runner.js';
import { awkwardResults, variedResult } from './results.js';

test('each finding is an annotation, and one on the base has no line', async () => {
  const result = await variedResult();
  const text = formatGithub(result);
  const [error, , warning] = parseCommands(text);
  expect(error).toEqual({
    name: 'error',
    file: 'apps/a till #1.yaml',
    line: '7',
    col: '3',
    title: 'kubernetes/unknown-field',
    message: `${result.findings[0].message}\napps/a till #1.yaml:7:3 (kubernetes/unknown-field)`,
  });
  expect(Object.keys(warning)).toEqual(['file', 'title', 'name', 'message']);
  expect(text).toMatch(/\nNot checked: apps\/widget.yaml .*\nversions.knative is .*\nFailed: 2 errors, 1 warning, /);
});

test("no text of the user's adds a command or moves an annotation", async () => {
  const property = fc.property(awkwardResults(await variedResult()), (result) => {
    const text = formatGithub(result);
    expect(text).not.toContain('##[');
    expect(parseCommands(text)).toMatchObject(
      result.findings.map(({ severity, file, rule }) => ({
        name: severity,
        file: file.replaceAll('##[', '## ['),
        title: rule,
      })),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
