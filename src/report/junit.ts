import type { CheckResult, Finding, NotChecked } from '../verdict/result.js';

/** XML 1.0 has no way to write these, not even as references. */
const FORBIDDEN = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function escaped(text: string): string {
  return text.replace(FORBIDDEN, '\uFFFD').replace(/[<>&"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join('')}>${content}</${name}>`;
}

function findingCase({ rule, severity, message, file, line, column }: Finding, fails: boolean): string {
  const text = escaped(`${file}:${line}:${column}: ${severity}: ${message}`);
  const outcome = fails
    ? element('failure', { type: severity, message: message.split('\n', 1).join('') }, text)
    : element('system-out', {}, text);
  return element('testcase', { classname: file, name: `${rule} at ${line}:${column}`, file, line }, outcome);
}

function skippedCase({ file, resource, reason }: NotChecked): string {
  return element(
    'testcase',
    { classname: file, name: resource ?? file, file },
    element('skipped', { message: reason }),
  );
}

/** One test for the verdict, so that the report is never empty, and one for each finding and each thing not checked. */
export function formatJunit({ findings, skipped, summary }: CheckResult): string {
  const failure = summary.passed ? '' : element('failure', { message: 'The check failed.' });
  const cases = [
    element('testcase', { classname: 'preapply', name: 'verdict' }, failure),
    ...findings.map((finding) => findingCase(finding, finding.severity === 'error')),
    ...skipped.map(skippedCase),
  ];
  const totals = {
    name: 'preapply',
    tests: cases.length,
    failures: summary.errors + Number(!summary.passed),
    errors: 0,
  };
  const suite = element('testsuite', { ...totals, skipped: skipped.length }, `\n${cases.join('\n')}\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${suite}\n`)}\n`;
}
