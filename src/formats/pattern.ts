// Users' regular expressions, in Go's syntax and in linear time.
import { RE2JS, RE2JSException } from 're2js';

/** A search may visit every instruction for every character. This many visits take a few seconds. */
const MOST_VISITS = 100_000_000;

const compiled = new Map<string, RE2JS | string>();

/** The compiled pattern, or the reason why Go refuses it. */
export function compilePattern(source: string): RE2JS | string {
  let pattern = compiled.get(source);
  if (pattern === undefined) {
    try {
      pattern = RE2JS.compile(source);
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      pattern = error.message.replace(/^error parsing regexp: /, '');
    }
    compiled.set(source, pattern);
  }
  return pattern;
}

export function isTooSlow(pattern: RE2JS, text: string): boolean {
  return pattern.programSize() * text.length > MOST_VISITS;
}

/** Whether the pattern occurs in the text. Undefined if the pattern is invalid, or the search would take too long. */
export function search(source: string, text: string): boolean | undefined {
  const pattern = compilePattern(source);
  return typeof pattern === 'string' || isTooSlow(pattern, text) ? undefined : pattern.test(text);
}
