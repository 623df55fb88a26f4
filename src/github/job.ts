// What needs no token: annotations, the job summary, report files and outputs.
import * as core from '@actions/core';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../errors.js';
import { formatGithub, logLine } from '../report/github.js';
import { formatJson } from '../report/json.js';
import { formatJunit } from '../report/junit.js';
import type { Links } from '../report/links.js';
import { formatMarkdown, formatMarkdownWithin } from '../report/markdown.js';
import { formatSarif } from '../report/sarif.js';
import type { CheckResult, Finding, Summary } from '../verdict/result.js';
import type { HeadLine } from './head-lines.js';
import type { ReportName } from './inputs.js';

/** GitHub drops a step's summary of more than 1 MiB. */
const SUMMARY_BYTES = 1_000_000;
const SUMMARY_ENTRIES = 1000;

const FILES: Record<ReportName, [name: string, format: (result: CheckResult, links: Links) => string]> = {
  json: ['preapply.json', formatJson],
  sarif: ['preapply.sarif', formatSarif],
  junit: ['preapply.xml', formatJunit],
  markdown: ['preapply.md', (result, links) => formatMarkdown(result, { links })],
  github: ['preapply.log', formatGithub],
};

export function annotate(result: CheckResult, headLines: ReadonlyMap<Finding, HeadLine>): void {
  const findings = result.findings.map((finding) => ({ ...finding, ...headLines.get(finding) }));
  process.stdout.write(formatGithub({ ...result, findings }));
  if (!result.summary.passed && result.summary.errors === 0) {
    core.error(
      'There is no error, but `fail-on` or `strict` fails the check for a warning or for what was not checked.',
    );
  }
}

export async function writeJobSummary(result: CheckResult, links: Links, label: string): Promise<void> {
  const text = formatMarkdownWithin(SUMMARY_BYTES, result, { limit: SUMMARY_ENTRIES, links, label });
  try {
    await core.summary.addRaw(text).write();
  } catch (error) {
    core.warning(logLine(`Could not write the job summary: ${messageOf(error)}`));
  }
}

/** Outside the checkout, where a pull request could have put a link in a file's place. */
export function writeReports(result: CheckResult, links: Links, reports: readonly ReportName[]): void {
  const directory = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'preapply-'));
  for (const report of reports) {
    const [name, format] = FILES[report];
    writeFileSync(join(directory, name), format(result, links));
    core.setOutput(`${report}-file`, join(directory, name));
  }
}

export function setOutputs({ notChecked, ...rest }: Summary): void {
  for (const [name, value] of Object.entries({ ...rest, 'not-checked': notChecked })) core.setOutput(name, value);
}
