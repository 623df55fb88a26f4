import type { CheckResult } from '../verdict/result.js';

export function formatJson(result: CheckResult): string {
  // A GitHub runner obeys "##[" anywhere in a log line, and in JSON it can only stand inside a string.
  return `${JSON.stringify(result, undefined, 2).replaceAll('##[', '##\\u005b')}\n`;
}
