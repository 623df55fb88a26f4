import { counter, groupBy } from '../collections.js';
import type { FailOn } from '../options.js';
import { directoryOf } from '../git/listed-tree.js';
import type { Sighting } from './placement.js';
import type { CheckResult, Finding, ForecastEntry, NotChecked, Severity } from './result.js';

/** What the scopes of a run gave. It is plain data, so that it can cross from a worker thread. */
export interface Tally {
  sightings: Sighting[];
  changes: ForecastEntry[];
  skipped: NotChecked[];
  checked: number;
}

export function emptyTally(): Tally {
  return { sightings: [], changes: [], skipped: [], checked: 0 };
}

const RANK: Record<Severity, number> = { error: 0, warning: 1, notice: 2 };
const byText = (a: string | null, b: string | null) => ((a ?? '') < (b ?? '') ? -1 : a === b ? 0 : 1);

/** Puts the tallies together, in an order that does not depend on how the work was split. */
export async function conclude(
  tallies: readonly Tally[],
  policy: { failOn: FailOn; strict: boolean },
  notes: string[],
): Promise<CheckResult> {
  const findings = await findingsOf(tallies.flatMap(({ sightings }) => sightings));
  const skipped = distinct(tallies.flatMap((tally) => tally.skipped)).sort(
    (a, b) => byText(a.file, b.file) || byText(a.resource, b.resource),
  );
  const count = (severity: Severity) => findings.filter((finding) => finding.severity === severity).length;
  const [errors, warnings, notices] = [count('error'), count('warning'), count('notice')];
  const failing = { error: errors, warning: errors + warnings, never: 0 }[policy.failOn];
  const passed = failing === 0 && !(policy.strict && policy.failOn !== 'never' && skipped.length > 0);
  const checked = tallies.reduce((sum, tally) => sum + tally.checked, 0);
  const summary = {
    passed,
    errors,
    warnings,
    notices,
    checked,
    notChecked: skipped.length,
    ...(notes.length > 0 && { notes }),
  };
  return { version: 1, findings, changes: mergeChanges(tallies.flatMap(({ changes }) => changes)), skipped, summary };
}

/** One fault on one line is one finding, however many overlays it reaches. */
async function findingsOf(sightings: Sighting[]): Promise<Finding[]> {
  if (sightings.length === 0) return [];
  const { createHash } = await import('node:crypto');
  const [timesInScope, timesInRun] = [counter(), counter()];
  sightings.sort(
    (a, b) =>
      byText(a.file, b.file) ||
      a.line - b.line ||
      a.column - b.column ||
      byText(a.rule, b.rule) ||
      byText(a.scope, b.scope),
  );
  const groups = groupBy(sightings, ({ file, line, column, gist, scope }) => {
    const place = `${file}:${line}:${column} ${gist}`;
    return `${place} ${timesInScope(`${scope} ${place}`)}`;
  });
  const findings = [...groups.values()].map((group): Finding => {
    const { gist, scope, ...worst } = group.reduce((a, b) => (RANK[b.severity] < RANK[a.severity] ? b : a));
    const identity = `${directoryOf(worst.file)} ${worst.resource ?? worst.file} ${gist}`;
    const fingerprint = createHash('sha256')
      .update(`${identity} ${timesInRun(identity)}`)
      .digest('hex')
      .slice(0, 16);
    const scopes =
      group.length === 1
        ? [scope]
        : group.filter(({ severity }) => severity === worst.severity).map((one) => one.scope);
    return { ...worst, fingerprint, scopes };
  });
  return findings.sort((a, b) => RANK[a.severity] - RANK[b.severity]);
}

function mergeChanges(changes: ForecastEntry[]): ForecastEntry[] {
  const groups = groupBy(changes, ({ resource, action, file, effects }) =>
    JSON.stringify([resource, action, file, effects]),
  );
  return [...groups.values()]
    .map((group) => ({ ...group[0]!, scopes: [...new Set(group.flatMap(({ scopes }) => scopes))].sort() }))
    .sort((a, b) => byText(a.file, b.file) || byText(a.resource, b.resource) || byText(a.scopes[0]!, b.scopes[0]!));
}

function distinct(skipped: NotChecked[]): NotChecked[] {
  return [...new Map(skipped.map((entry) => [`${entry.file} ${entry.resource} ${entry.reason}`, entry])).values()];
}
