// What an unquoted scalar means to kubectl, whose YAML library follows neither YAML 1.1 nor 1.2 exactly.
import type { Scalar } from './json.js';

const spellings = (value: Scalar, ...words: string[]) =>
  words
    .flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)])
    .map((word) => [word, value] as const);

const WORDS = new Map<string, Scalar>([
  ...spellings(true, 'y', 'yes', 'true', 'on'),
  ...spellings(false, 'n', 'no', 'false', 'off'),
  ...spellings(null, '', '~', 'null'),
]);
const LONGEST_WORD = 5;

const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const PREFIXED_INTEGER = /^([-+]?)0(?:([xX][\da-fA-F]+|[bB][01]+|[oO][0-7]+)|([0-7]+))$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;

/** `.inf` and `.nan` give NaN, which JSON cannot hold. */
export function resolvePlain(text: string): Scalar {
  const first = text.charCodeAt(0);
  const mayBeNumber = first >= 0x2b && first <= 0x39;
  if (mayBeNumber) return resolveNumber(text) ?? text;
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  return word === undefined ? text : word;
}

function resolveNumber(text: string): number | undefined {
  const digits = text.startsWith('._') ? text : text.replaceAll('_', '');
  const prefixed = PREFIXED_INTEGER.exec(digits);
  if (prefixed) {
    const [, sign, withBase, octal] = prefixed;
    const size = Number(withBase ? `0${withBase}` : `0o${octal}`);
    if (size <= 2 ** 64) return sign === '-' ? 0 - size : size;
  }
  if (!DECIMAL.test(digits)) return NOT_FINITE.test(text) ? NaN : undefined;
  const value = Number(digits);
  return Number.isFinite(value) ? value + 0 : undefined;
}
