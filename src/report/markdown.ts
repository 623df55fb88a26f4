import { counted, listOf } from '../formats/wording.js';
import type { CheckResult, Finding, ForecastEntry, NotChecked, Severity, Summary } from '../verdict/result.js';
import type { Links } from './links.js';
import { code, link, prose } from './markdown-text.js';

export interface MarkdownOptions {
  links?: Links;
  /** The most entries in each list. Default: all. */
  limit?: number;
  /** The fingerprints of findings that the reader sees elsewhere. They are counted but not listed. */
  shownElsewhere?: ReadonlySet<string>;
  /** Markdown. Follows the product's name in the heading. */
  label?: string;
  /** Markdown. Follows the counts. */
  note?: string;
}

export const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };

/** A longer list is folded away, or for findings preceded by a table of their rules. */
const SHORT_LIST = 5;

/** `Kind name` with the name marked as code, which `prose` would not do for one that is a plain word. */
function named(resource: string): string {
  return resource.replace(/ (.+)/, ' `$1`');
}

/** What is wrong, and then what will happen and the way out. */
export function messageParts({ message, resource }: Finding): [what: string, advice: string] {
  const [what = '', ...advice] = message.split('\n');
  const isSubject = resource !== null && (what.startsWith(`${resource}:`) || what.startsWith(`${resource} `));
  return [prose(isSubject ? named(resource) + what.slice(resource.length) : what), prose(advice.join(' '))];
}

export function ruleReference(id: string, links: Links | undefined): string {
  const url = links?.rule?.(id);
  return url === undefined ? code(`preapply explain ${id}`) : link(id, url);
}

function countsLine({ errors, warnings, notices, checked, notChecked }: Summary): string {
  const counts = Object.entries({ error: errors, warning: warnings, notice: notices })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun));
  const found = counts.length > 0 ? `**${listOf(counts, 'and')}**` : 'No findings';
  return `${found} · ${counted(checked, 'object')} checked${notChecked > 0 ? ` · ${notChecked} not checked` : ''}`;
}

function list<T>(entries: readonly T[], limit: number, item: (entry: T) => string): string {
  const items = entries.slice(0, limit).map((entry) => `- ${item(entry)}`);
  if (entries.length > limit) items.push(`- … and ${entries.length - limit} more`);
  return items.join('\n');
}

function folded(title: string, body: string, open: boolean): string {
  return `<details${open ? ' open' : ''}>\n<summary><b>${title}</b></summary>\n\n${body}\n\n</details>`;
}

function findingItem(finding: Finding, links: Links | undefined): string {
  const place = link(code(`${finding.file}:${finding.line}`), links?.finding?.(finding));
  const side = finding.side === 'base' ? ' on the base' : '';
  const heading = `${ICONS[finding.severity]} ${place}${side} · ${ruleReference(finding.rule, links)}`;
  return [heading, ...messageParts(finding)].filter(Boolean).join('<br>');
}

function ruleTable(findings: readonly Finding[], limit: number, links: Links | undefined): string {
  const rows = new Map<string, number>();
  for (const { severity, rule } of findings) {
    const row = `${ICONS[severity]} ${link(code(rule), links?.rule?.(rule)).replaceAll('|', '\\|')}`;
    rows.set(row, (rows.get(row) ?? 0) + 1);
  }
  const commonest = [...rows].sort(([, a], [, b]) => b - a).slice(0, limit);
  return ['| Rule | Findings |', '| :-- | --: |', ...commonest.map(([row, count]) => `| ${row} | ${count} |`)].join(
    '\n',
  );
}

function forecastItem({ resource, action, file, effects }: ForecastEntry): string {
  return [`${prose(named(resource))} is **${action}** · ${code(file)}`, prose(effects.join(' '))]
    .filter(Boolean)
    .join('<br>');
}

function skippedItem({ file, resource, reason }: NotChecked): string {
  return `${code(file)}${resource === null ? '' : ` · ${prose(named(resource))}`}<br>${prose(reason)}`;
}

/** Whether the live object goes away, which a reviewer should not miss. */
export function isDisruptive({ action }: ForecastEntry): boolean {
  return action !== 'created' && action !== 'updated';
}

export function formatMarkdown(result: CheckResult, options: MarkdownOptions = {}): string {
  const { findings, changes, skipped, summary } = result;
  const { links, limit = Infinity, shownElsewhere, label, note } = options;
  const listed = findings.filter((finding) => !shownElsewhere?.has(finding.fingerprint));
  const name = label ? `preapply (${label})` : 'preapply';
  const blocks = [
    summary.passed ? `### ✅ ${name} passed` : `### ❌ ${name} failed`,
    note ? `${countsLine(summary)}<br>${note}` : countsLine(summary),
    ...(summary.notes ?? []).map((text) => `${ICONS.notice} ${prose(text)}`),
  ];

  if (findings.length > SHORT_LIST) blocks.push(ruleTable(findings, limit, links));
  if (listed.length > 0) {
    const title = counted(listed.length, listed.length < findings.length ? 'other finding' : 'finding');
    const open = listed.length <= SHORT_LIST || listed.length === findings.length;
    const items = list(listed, limit, (finding) => findingItem(finding, links));
    blocks.push(folded(title, items, open));
  }
  if (changes.length > 0) {
    const ordered = changes.toSorted((a, b) => Number(isDisruptive(b)) - Number(isDisruptive(a)));
    const open = changes.length <= SHORT_LIST || changes.some(isDisruptive);
    blocks.push(
      folded(`What merging does to ${counted(changes.length, 'object')}`, list(ordered, limit, forecastItem), open),
    );
  }
  if (skipped.length > 0) {
    blocks.push(
      folded(`Not checked (${skipped.length})`, list(skipped, limit, skippedItem), skipped.length <= SHORT_LIST),
    );
  }
  return `${blocks.join('\n\n')}\n`;
}

/** As `formatMarkdown`, with the lists cut short until the whole has at most so many bytes. */
export function formatMarkdownWithin(
  bytes: number,
  result: CheckResult,
  options: MarkdownOptions & { limit: number },
): string {
  const text = formatMarkdown(result, options);
  if (Buffer.byteLength(text) <= bytes || options.limit === 0) return text;
  return formatMarkdownWithin(bytes, result, { ...options, limit: Math.floor(options.limit / 2) });
}
