import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { marked } from 'marked';
import { fenced, prose } from '../../src/report/markdown-text.js';
import { formatMarkdown, formatMarkdownWithin, messageParts } from '../../src/report/markdown.js';
import { awkwardResults, awkwardText, cleanResult, variedResult } from './results.js';

test.each([
  [
    'Deployment shop/cart: spec.replicas is "a b", not 2.',
    'Deployment `shop/cart`: `spec.replicas` is `"a b"`, not 2.',
  ],
  ["The pod's hostPort (in Kubernetes 1.29) is read-only.", "The pod's `hostPort` (in Kubernetes 1.29) is read-only."],
  ['Add `# preapply-allow: REASON`.', 'Add `# preapply-allow: REASON`.'],
  ['Ask @someone about #12 or GH-12', 'Ask `@someone` about `#12` or `GH-12`'],
  ['a`b', '`` a`b ``'],
])('prose sets all but plain words as code: %s', (text, markdown) => {
  expect(prose(text)).toBe(markdown);
});

test.each([
  ['Rollout till: the step is wrong.', 'Rollout `till`: the step is wrong.'],
  ['Rollout till is deleted.', 'Rollout `till` is deleted.'],
  ['Rollout tills is another.', 'Rollout tills is another.'],
])("the object's name is code even where it is a plain word: %s", (message, markdown) => {
  expect(messageParts({ message, resource: 'Rollout till' })).toEqual([markdown, '']);
});

test('a report has the verdict, the findings, the forecast and what was not checked', async () => {
  const text = formatMarkdown(await variedResult());
  expect(text).toMatch(/^### ❌ preapply failed\n\n\*\*2 errors, 1 warning and 1 notice\*\*/);
  expect(text).toContain('❌ `apps/a till #1.yaml:7` · `preapply explain kubernetes/unknown-field`');
  expect(text).toMatch(/⚠️ `apps\/data.yaml:\d+` on the base/);
  expect(text).toContain('PersistentVolumeClaim `shop/data` is **deleted**');
  expect(text).toContain('`apps/widget.yaml` · Widget `widget`');
  expect(text).toMatch(/^ℹ️ .*1\.999/m);
});

test('a report of nothing is two lines', async () => {
  expect(formatMarkdown(await cleanResult())).toBe('### ✅ preapply passed\n\nNo findings · 0 objects checked\n');
});

test('lists are cut short until the report fits', async () => {
  const result = await variedResult();
  const findings = Array(100).fill({ ...result.findings[0], message: '😀 '.repeat(5000) });
  const text = formatMarkdownWithin(20_000, { ...result, findings }, { limit: 100 });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
  expect(text).toMatch(/😀[^]*… and 9\d more/);
});

test("no text of the user's changes the structure, or leaves anything but plain words outside code", async () => {
  const result = await variedResult();
  const outsideCode = (report) => marked.parse(formatMarkdown(report)).replace(/<code>[^]*?<\/code>/g, '');
  const tags = (html) => html.match(/<(?!br>)[^>]*>/g);
  const property = fc.property(awkwardResults(result), (awkward) => {
    const html = outsideCode(awkward);
    expect(tags(html)).toEqual(tags(outsideCode(result)));
    expect(html).not.toMatch(/@|#12|GH-|example|:smile:|\$/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a fenced line comes back unchanged', () => {
  const lines = awkwardText.map((text) => text.replace(/[\r\n\0]/g, '')).filter(Boolean);
  const property = fc.property(lines, (text) => {
    expect([...marked.lexer(fenced(text, 'suggestion'))]).toMatchObject([{ type: 'code', text }]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});
