// Messages and file names come from the pull request. GitHub finds mentions, links, HTML and emoji in prose but not in
// code, so everything but a plain word goes in a code span. That also sets paths and values apart for the reader.

const LONGEST_TEXT = 1500;

/** A quoted value, a span that is already marked as code, or a word. Punctuation after the first two is kept. */
const TOKEN = /\(?(?:"(?:[^"\\]|\\.)*"|`[^`]+`)[),.:;?]*(?!\S)|\S+/g;
const PLAIN_WORD = /^(?:\p{Lu}\p{L}*|\p{Ll}+)(?:['-]\p{L}+)*$|^\d{1,6}(?:\.\d+)*%?$/u;

function shortened(text: string): string {
  const characters = text.length > LONGEST_TEXT ? [...text.slice(0, 2 * LONGEST_TEXT)] : [];
  return characters.length > LONGEST_TEXT ? `${characters.slice(0, LONGEST_TEXT).join('')}…` : text;
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** Any text as a code span on one line. */
export function code(text: string): string {
  const line = printable(shortened(text));
  const fence = backticksAround(line, 1);
  const padding = fence.length > 1 || line === '' ? ' ' : '';
  return fence + padding + line + padding + fence;
}

/** Any text, unchanged, as a fenced block. */
export function fenced(text: string, label: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${label}\n${text}\n${fence}`;
}

function markUp(token: string): string {
  const start = token.startsWith('(') ? 1 : 0;
  let end = token.length;
  while (end > start && '),.:;?'.includes(token.charAt(end - 1))) end--;
  const word = token.slice(start, end);
  if (word === '') return code(token);
  if (PLAIN_WORD.test(word)) return token;
  return token.slice(0, start) + code(/^`([^`]+)`$/.exec(word)?.[1] ?? word) + token.slice(end);
}

/** Any text as one line of a paragraph. It must not start the line, where `1.` would open a list. */
export function prose(text: string): string {
  const line = printable(shortened(text).replaceAll('\n', ' '));
  return (line.match(TOKEN) ?? []).map(markUp).join(' ');
}

/** A link whose address may hold any character. */
export function link(label: string, url: string | undefined): string {
  return url === undefined ? label : `[${label}](<${url}>)`;
}

function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, '\uFFFD');
}
