// Writes docs/rules from the rules themselves.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { groupBy } from '../src/collections.js';
import { describeReleases, formatRulePage } from '../src/report/rule-page.js';
import { allRules } from '../src/rules/index.js';
import type { Rule } from '../src/rules/rule.js';

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function table([system, rules]: [string, Rule[]]): string {
  const rows = rules
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(
      (rule) =>
        `| [${rule.id}](${rule.id}.md) | ${rule.severity} | ${describeReleases(rule)} | ${rule.docs.summary.replaceAll('|', '\\|')} |`,
    );
  return [
    `## ${system}`,
    '',
    '| Rule | Severity | Releases | What must hold |',
    '| --- | --- | --- | --- |',
    ...rows,
  ].join('\n');
}

rmSync('docs/rules', { recursive: true, force: true });
for (const rule of allRules) write(`docs/rules/${rule.id}.md`, formatRulePage(rule));
const tables = [...groupBy(allRules, ({ id }) => id.slice(0, id.indexOf('/')))].map(table);
const introduction =
  '# Rules\n\n`npm run docs` writes these pages from the rules, and `preapply explain RULE` prints them. A test runs every example.';
write('docs/rules/README.md', `${[introduction, ...tables].join('\n\n')}\n`);
