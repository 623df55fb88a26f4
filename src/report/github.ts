import { counted } from '../formats/wording.js';
import type { CheckResult, Finding } from '../verdict/result.js';

/** The runner obeys `##[command]` anywhere in a line, and `::command::` at the start of one. */
export function logLine(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]/gu, ' ')
    .replaceAll('##[', '## [')
    .replace(/^(\s*):(?=:)/, '$1: ');
}

// @actions/core escapes the same way, but only on its way to stdout, and it is too slow to load for the command.
function escaped(text: string, special: RegExp): string {
  return text.replaceAll('##[', '## [').replace(special, encodeURIComponent);
}

function annotation({ severity, file, line, column, rule, message, side }: Finding): string {
  // An annotation's line is one of the head, so a place that the change removes has only its file.
  const place = side === 'base' ? { file } : { file, line, col: column };
  const properties = Object.entries({ ...place, title: rule }).map(
    ([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`,
  );
  // The log shows the message alone, and past ten annotations of a severity the log is all there is.
  const lines = [...message.split('\n'), `${file}:${line}:${column}${side === 'base' ? ' on the base' : ''} (${rule})`];
  return `::${severity} ${properties.join(',')}::${escaped(lines.map(logLine).join('\n'), /[%\n]/g)}`;
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function formatGithub({ findings, skipped, summary }: CheckResult): string {
  const { passed, errors, warnings, checked, notChecked, notes = [] } = summary;
  return [
    ...findings.map(annotation),
    ...skipped.map(({ file, resource, reason }) =>
      logLine(`Not checked: ${file}${resource === null ? '' : ` (${resource})`}: ${reason}`),
    ),
    ...notes.map(logLine),
    `${passed ? 'Passed' : 'Failed'}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}, ${counted(checked, 'object')} checked, ${notChecked} not checked.`,
    '',
  ].join('\n');
}
