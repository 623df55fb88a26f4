import { counted } from '../formats/wording.js';
import type { Links } from '../report/links.js';
import { fenced, link } from '../report/markdown-text.js';
import { formatMarkdownWithin, ICONS, isDisruptive, messageParts, ruleReference } from '../report/markdown.js';
import type { CheckResult, Finding } from '../verdict/result.js';
import { digest, marked, withoutMarker } from './marker.js';
import type { Place } from './placement.js';

/** GitHub takes 65,536 characters. */
const SUMMARY_BYTES = 60_000;
const SUMMARY_ENTRIES = 20;
const LONGEST_SUGGESTION = 10_000;

/** What the comments of one step have in common. */
export interface Voice {
  key: string;
  /** Markdown that tells this step's summary from those of others. */
  label: string;
  links: Links;
  /** The pull request's head. */
  commit: string;
  checksUrl: string;
}

function suggestionBlock({ suggestion, excerpt }: Finding, place: Place | undefined): string | undefined {
  // A suggestion overwrites the line that GitHub has, so that must be the line from which it was made.
  if (!suggestion || place?.side !== 'RIGHT' || place.text !== excerpt) return undefined;
  if (suggestion.text.length > LONGEST_SUGGESTION) return undefined;
  const block = fenced(suggestion.text, 'suggestion');
  return suggestion.keepsIntent ? block : `To take the change back:\n\n${block}`;
}

/** It names no line and no commit, so that it stays the same for as long as the finding does. */
export function findingComment(finding: Finding, place: Place | undefined, { key, links }: Voice): string {
  const [what, advice] = messageParts(finding);
  const blocks = [
    `${ICONS[finding.severity]} ${what}`,
    advice,
    suggestionBlock(finding, place),
    `<sub>preapply ${finding.severity} · ${ruleReference(finding.rule, links)}</sub>`,
  ];
  return marked({ kind: 'finding', key, id: digest(finding.fingerprint) }, blocks.filter(Boolean).join('\n\n'));
}

/** The old text stays, as the replies answer it. */
export function clearedComment(body: string, id: string, fixed: boolean, { key, commit }: Voice): string {
  const news = fixed ? `✅ No longer found, as of ${commit}.` : `Replaced by a newer comment, as of ${commit}.`;
  const before = withoutMarker(body).replace(/^(`{3,})suggestion$/m, '$1yaml');
  return marked(
    { kind: 'cleared', key, id },
    `${news}\n\n<details>\n<summary>What it said</summary>\n\n${before}\n\n</details>`,
  );
}

/** A review cannot be deleted, so its text has to stay true after the findings are fixed. */
export function reviewBody(count: number, { key, label, commit }: Voice): string {
  return marked(
    { kind: 'review', key },
    `preapply${label && ` (${label})`} made ${counted(count, 'new comment')} on ${commit}.`,
  );
}

/** A routine forecast alone is not worth a notification. It is in the job summary. */
export function isWorthComment({ findings, skipped, changes }: CheckResult): boolean {
  return findings.length > 0 || skipped.length > 0 || changes.some(isDisruptive);
}

/** `commented` holds the fingerprints of the findings that have a comment on their line. */
export function summaryComment(result: CheckResult, commented: ReadonlySet<string>, voice: Voice): string {
  const { key, label, links, commit, checksUrl } = voice;
  const text = formatMarkdownWithin(SUMMARY_BYTES, result, {
    limit: SUMMARY_ENTRIES,
    links,
    label,
    shownElsewhere: commented,
    note: commented.size > 0 ? `The review has ${counted(commented.size, 'comment')}.` : undefined,
  });
  return marked({ kind: 'summary', key }, `${text}\n<sub>As of ${commit} · ${link('Full report', checksUrl)}</sub>`);
}
