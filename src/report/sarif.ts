import type { Log, Notification, ReportingDescriptor, Result } from 'sarif';
import { allRules } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import type { CheckResult, Finding, NotChecked } from '../verdict/result.js';
import { logLine } from './github.js';
import { urlPath, type Links } from './links.js';

// Code scanning refuses a whole file that passes either limit.
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;

const LEVELS = { error: 'error', warning: 'warning', notice: 'note' } as const;

/** SARIF reads `[label](target)` as a link, even in plain text. The command prints it, so it may reach a runner's log. */
function plain(text: string): { text: string } {
  return { text: text.split('\n').map(logLine).join('\n').replaceAll('](', '] (') };
}

function describeRule(id: string, rule: Rule | undefined, url: string | undefined): ReportingDescriptor {
  const summary = rule?.docs.summary ?? "A rule from this repository's configuration.";
  const help = rule ? `${rule.docs.why}\n\n${rule.remedy}` : summary;
  return {
    id,
    shortDescription: { text: summary.slice(0, LONGEST_DESCRIPTION) },
    fullDescription: { text: (rule ? `${summary} ${rule.consequence}` : summary).slice(0, LONGEST_DESCRIPTION) },
    help: { text: help, markdown: help },
    helpUri: url,
    defaultConfiguration: { level: rule?.severity ?? 'error' },
  };
}

function describeFinding({ rule, severity, message, file, line, column, fingerprint }: Finding): Result {
  const region = { startLine: line, startColumn: column };
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: plain(message),
    locations: [{ physicalLocation: { artifactLocation: { uri: urlPath(file) }, region } }],
    partialFingerprints: { 'preapply/v1': fingerprint },
  };
}

function describeSkipped({ file, resource, reason }: NotChecked): Notification {
  return {
    level: 'warning',
    message: plain(`${resource ?? file} was not checked. ${reason}`),
    locations: [{ physicalLocation: { artifactLocation: { uri: urlPath(file) } } }],
  };
}

export function formatSarif({ findings, skipped }: CheckResult, links: Links = {}): string {
  const kept = findings.slice(0, MOST_RESULTS);
  const notifications = skipped.map(describeSkipped);
  if (kept.length < findings.length) {
    notifications.push({
      level: 'warning',
      message: { text: `Only ${kept.length} of ${findings.length} findings are listed.` },
    });
  }
  const known = new Map(allRules.map((rule) => [rule.id, rule]));
  const rules = [...new Set(kept.map(({ rule }) => rule))].map((id) =>
    describeRule(id, known.get(id), links.rule?.(id)),
  );
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'preapply', rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: kept.map(describeFinding),
      },
    ],
  };
  return `${JSON.stringify(log, undefined, 2)}\n`;
}
