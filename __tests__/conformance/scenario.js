// A scenario is a small repository before and after a change, and what must be said of it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkFiles, errorsOf } from '../support/run.js';

const ROOT = fileURLToPath(new URL('scenarios', import.meta.url));
export const SCENARIOS = readdirSync(ROOT);

export function filesUnder(directory) {
  const entries = existsSync(directory) ? readdirSync(directory, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(directory, path), readFileSync(path, 'utf8')]));
}

/** Says what is wrong with our answer, or nothing. */
export async function faultIn(name) {
  const expected = JSON.parse(readFileSync(join(ROOT, name, 'expected.json'), 'utf8'));
  const head = filesUnder(join(ROOT, name, 'head'));
  const result = await checkFiles({ base: filesUnder(join(ROOT, name, 'base')), head });
  if (expected.secret && JSON.stringify(result).includes(expected.secret)) return 'it printed a secret value';
  const [error] = errorsOf(result);
  if (error && expected.verdict !== 'fail') return `false alarm: ${error.rule} ${error.message}`;
  if (expected.verdict === 'pass') return undefined;
  const { field = '', file, lineHas = '' } = expected;
  const matches = (finding) =>
    finding.severity === (expected.verdict === 'fail' ? 'error' : 'warning') &&
    (finding.path ?? '').startsWith(field) &&
    (file ?? finding.file) === finding.file &&
    (head[finding.file]?.split('\n')[finding.line - 1] ?? '').includes(lineHas);
  return result.findings.some(matches)
    ? undefined
    : `no such finding among ${JSON.stringify(result.findings.map((f) => `${f.severity} ${f.file}:${f.line} ${f.path}`))}`;
}
