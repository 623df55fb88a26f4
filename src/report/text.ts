import { groupBy } from '../collections.js';
import { counted } from '../formats/wording.js';
import type { CheckResult, Finding, ForecastEntry, NotChecked, Severity, Summary } from '../verdict/result.js';
import { logLine } from './github.js';

const STYLES = { error: '1;31', warning: '1;33', notice: '1;36', good: '1;32', bold: '1', dim: '2' };
type Paint = (style: keyof typeof STYLES, text: string) => string;

const MOST_SCOPES = 5;
const MOST_FILES = 3;

export function formatText({ findings, changes, skipped, summary }: CheckResult, { colour = false } = {}): string {
  const paint: Paint = (style, text) => (colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [[paint('bold', title), ...lines]] : []);
  const blocks = [
    ...findings.map((finding) => findingLines(finding, paint)),
    ...section(
      'What merging does',
      changes.flatMap((change) => changeLines(change, paint)),
    ),
    ...section('Not checked', skippedLines(skipped)),
    [...(summary.notes ?? []), verdictLine(summary, paint)],
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function findingLines(finding: Finding, paint: Paint): string[] {
  const { file, line, column, severity, rule, message, scopes, side } = finding;
  const place = logLine(`${file}:${line}:${column}${side ? ' (on the base)' : ''}`);
  return [
    `${paint('bold', place)}  ${paint(severity, severity)}  ${paint('dim', logLine(rule))}`,
    ...message.split('\n').map(logLine),
    ...(scopes.length > 1 ? [logLine(`It holds in ${scopes.length} scopes: ${firstOf(scopes, MOST_SCOPES)}.`)] : []),
    ...excerptLines(finding, paint),
  ];
}

function excerptLines({ excerpt, suggestion, line, column, severity }: Finding, paint: Paint): string[] {
  if (excerpt === undefined) return [];
  const width = Math.max(4, String(line).length);
  const row = (label: string, text: string) => `${paint('dim', `${label.padStart(width)} |`)} ${text}`;
  const source = (text: string) => logLine(`|${text.replaceAll('\t', ' ')}`).slice(1);
  return [
    row(String(line), source(excerpt)),
    row('', ' '.repeat(column - 1) + paint(severity, '^')),
    ...(suggestion ? [row('try', paint('good', source(suggestion.text)))] : []),
  ];
}

function changeLines({ action, resource, scopes, effects }: ForecastEntry, paint: Paint): string[] {
  const heading = `  ${action.padEnd(9)} ${logLine(resource)} ${paint('dim', logLine(`(${firstOf(scopes, MOST_SCOPES)})`))}`;
  return [heading, ...effects.map((effect) => `${' '.repeat(12)}${logLine(effect)}`)];
}

/** Many objects of one kind share a reason, which is given once. */
function skippedLines(skipped: readonly NotChecked[]): string[] {
  return [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, entries]) => {
    const places = entries.map(({ file, resource }) => (resource ? `${file} (${resource})` : file));
    return [`  ${logLine(reason)}`, `    ${logLine(firstOf(places, MOST_FILES))}`];
  });
}

function verdictLine(summary: Summary, paint: Paint): string {
  const counts: [Severity, number][] = [
    ['error', summary.errors],
    ['warning', summary.warnings],
    ['notice', summary.notices],
  ];
  const found = counts.filter(([, count]) => count > 0).map(([severity, count]) => counted(count, severity));
  const looked = [
    `${counted(summary.checked, 'object')} checked`,
    ...(summary.notChecked > 0 ? [`${summary.notChecked} not checked`] : []),
  ];
  return `${summary.passed ? paint('good', 'Passed') : paint('error', 'Failed')}: ${[...found, ...looked].join(', ')}.`;
}

function firstOf(items: readonly string[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}
