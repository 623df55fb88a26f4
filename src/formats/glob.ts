import { RE2JS } from 're2js';

export interface GlobDialect {
  /** Whether `*` and `?` match `/` too. */
  crossesSlash?: boolean;
  /** Whether `{a,b}` gives a choice. */
  braces?: boolean;
}

const TOKEN = /\\.|\[[!^]?[^\]]{1,100}\]|(?<![^/])\*\*\/|\*\*|[^]/gu;

/** Matches whole paths as the Go glob libraries do, in linear time. A malformed pattern matches nothing. */
export function globMatcher(pattern: string, { crossesSlash, braces }: GlobDialect = {}): (path: string) => boolean {
  const one = crossesSlash ? '.' : '[^/]';
  let depth = 0;
  const source = pattern.replace(TOKEN, (token) => {
    if (token === '**/') return crossesSlash ? '.*/' : '(?:.*/)?';
    if (token === '**') return '.*';
    if (token === '*') return `${one}*`;
    if (token === '?') return one;
    if (token.length > 2 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    if (braces && token === '{') {
      depth += 1;
      return '(?:';
    }
    if (depth > 0 && token === '}') {
      depth -= 1;
      return ')';
    }
    return depth > 0 && token === ',' ? '|' : RE2JS.quote(token.replace(/^\\(?=.)/, ''));
  });
  try {
    const expression = RE2JS.compile(source, RE2JS.DOTALL);
    return (path) => expression.matches(path);
  } catch {
    return () => false;
  }
}
