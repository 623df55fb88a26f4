// The commands that list and explain.
import { CannotRunError } from '../errors.js';
import { counted } from '../formats/wording.js';
import { compare } from '../git/compare.js';
import { configOf } from '../pipeline.js';
import { logLine } from '../report/github.js';
import { describeReleases, formatRulePage } from '../report/rule-page.js';
import { allRules } from '../rules/index.js';
import { findScopes } from '../sources/index.js';
import { manifestsIn } from '../sources/read-manifests.js';
import { suggestRule } from '../verdict/rulebook.js';
import { select } from '../verdict/selection.js';
import { choice, optionsOf, type Flags } from './arguments.js';

export function rules(_operands: string[], flags: Flags): string {
  const rows = allRules
    .map((rule) => ({
      id: rule.id,
      severity: rule.severity,
      releases: describeReleases(rule),
      summary: rule.docs.summary,
    }))
    .sort((a, b) => a.id.localeCompare(b.id));
  const width = Math.max(...rows.map(({ id }) => id.length));
  return listing(rows, flags, ({ id, severity, summary }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${summary}`);
}

export function explain([id]: string[]): string {
  if (id === undefined) throw new CannotRunError('No rule was named; give one of those that "preapply rules" lists.');
  if (id.startsWith('custom/'))
    throw new CannotRunError(`${id} is your team's own rule; see custom-rules in .preapply.yaml.`);
  const rule = allRules.find((candidate) => candidate.id === id);
  if (!rule) throw new CannotRunError(`"${id}" names no rule; ${suggestRule(id, allRules)}`);
  return formatRulePage(rule);
}

/** All scopes, or with `--base` those that the change reaches. */
export async function scopes(paths: string[], flags: Flags): Promise<string> {
  const options = { ...optionsOf(paths, flags), all: flags.all ?? flags.base === undefined };
  const comparison = await compare(options);
  const config = await configOf(comparison, options);
  const selection = await select(comparison, config, options);
  const holdsManifests = (files: readonly string[]) =>
    files.some((file) => [comparison.head, comparison.base].some((tree) => manifestsIn(tree, [file]).length > 0));
  const rows = (await findScopes(comparison, config))
    .filter((scope) => selection.wantsScope(scope) && (scope.type !== 'directory' || holdsManifests(scope.inputs)))
    .map(({ id, type, directory, why, inputs }) => ({ id, type, directory, why, inputs }));
  return listing(
    rows,
    flags,
    ({ id, type, why, inputs }) => `${logLine(id)}\n  ${type}, ${counted(inputs.length, 'input')}: ${logLine(why)}`,
  );
}

function listing<Row>(rows: Row[], { format = 'text' }: Flags, describe: (row: Row) => string): string {
  if (choice('a format for a list', format, ['text', 'json']) === 'json')
    return `${JSON.stringify(rows, undefined, 2)}\n`;
  return rows.map((row) => `${describe(row)}\n`).join('');
}
