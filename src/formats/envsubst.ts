// The substitution of variables that Flux does after a build: bash's `${…}` forms, and no bare `$name`.
import { globMatcher } from './glob.js';

export class SubstitutionSyntaxError extends Error {}

export interface Substitution {
  text: string;
  /** Variables that were used without a default and have no value. They count as empty. */
  unset: string[];
}

const OPENING = /\$\{(#?)([\p{L}\p{N}_]+)(:[-=?+]|=|:|\/[/#%]?|##?|%%?|\^\^?|,,?|)/uy;
const DEEPEST = 50;
/** Trimming tries every length, so a longer value is left whole. */
const LONGEST_TRIMMED = 2000;

export function substitute(source: string, valueOf: (name: string) => string | undefined): Substitution {
  const unset: string[] = [];
  let position = 0;

  const textUntil = (stops: string, depth: number): string => {
    let text = '';
    while (position < source.length && !stops.includes(source.charAt(position))) {
      if (source.startsWith('${', position)) {
        text += expansion(depth + 1);
        continue;
      }
      const escaped = source.startsWith('$$', position) || (depth > 0 && source.startsWith('\\/', position));
      if (escaped) position += 1;
      text += source.charAt(position++);
    }
    return text;
  };

  const expansion = (depth: number): string => {
    OPENING.lastIndex = position;
    const [opening, length, name = '', operator = ''] = OPENING.exec(source) ?? [];
    if (!opening || depth > DEEPEST || (length && operator)) throw new SubstitutionSyntaxError();
    position += opening.length;
    const separator = operator === ':' || operator.startsWith('/') ? operator.charAt(0) : '';
    const first = /^($|[,^])/.test(operator) ? '' : textUntil(`${separator}}`, depth);
    let second: string | undefined;
    if (separator && source[position] === separator) {
      position += 1;
      second = textUntil('}', depth);
    }
    if (source[position++] !== '}') throw new SubstitutionSyntaxError();

    const value = valueOf(name);
    if (/^(:[-=?+]|=)$/.test(operator)) return value || first;
    if (value === undefined) unset.push(name);
    return length ? String(Buffer.byteLength(value ?? '')) : transform(value ?? '', operator, first, second);
  };

  return { text: textUntil('', 0), unset };
}

function transform(value: string, operator: string, first: string, second: string | undefined): string {
  const replacement = second ?? '';
  switch (operator) {
    case '':
      return value;
    case '^':
      return value.charAt(0).toUpperCase() + value.slice(1);
    case '^^':
      return value.toUpperCase();
    case ',':
      return value.charAt(0).toLowerCase() + value.slice(1);
    case ',,':
      return value.toLowerCase();
    case ':':
      return value.slice(Number(first)).slice(0, second === undefined ? undefined : Number(second));
    case '/':
      return value.replace(first, () => replacement);
    case '//':
      return value.replaceAll(first, () => replacement);
    case '/#':
      return value.startsWith(first) ? replacement + value.slice(first.length) : value;
    case '/%':
      return value.endsWith(first) ? value.slice(0, value.length - first.length) + replacement : value;
    default:
      return value.length > LONGEST_TRIMMED ? value : trim(value, operator, first);
  }
}

/** `#` cuts a prefix and `%` a suffix: the shortest that matches, or doubled, the longest. */
function trim(value: string, operator: string, pattern: string): string {
  const matches = globMatcher(pattern, { crossesSlash: true });
  for (let step = 0; step <= value.length; step++) {
    const size = operator.length === 1 ? step : value.length - step;
    if (operator.startsWith('#')) {
      if (matches(value.slice(0, size))) return value.slice(size);
    } else if (matches(value.slice(value.length - size))) return value.slice(0, value.length - size);
  }
  return value;
}
