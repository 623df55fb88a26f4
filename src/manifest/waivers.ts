import { indentOf, splitLines, type LineIndex } from './text.js';

const WAIVER = /(?:^|\s)#[ \t]*preapply-allow:[ \t]*(\S.*)$/;
const QUOTED = /(?<=^|[\s[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*')/g;

/**
 * The reasons of the `# preapply-allow: REASON` comments that cover a line: those on or just above it or a parent.
 * It goes by indentation, so that it serves for templates too.
 */
export function waiversCovering(lines: LineIndex, lineNumber: number): string[] {
  const reasons: string[] = [];
  let depth = Infinity;
  // The indentation of the last covering line, while only comments have come between.
  let above: number | undefined;
  for (let number = lineNumber; number >= 1; number--) {
    const line = lines.line(number);
    const text = line.trim();
    if (line.startsWith('---')) break;
    if (text === '' || text.startsWith('#')) {
      if (text === '') above = undefined;
      else if (above !== undefined && indentOf(line) <= above) reasons.push(...reasonIn(line));
      continue;
    }
    // A list item is deeper than its parent key even at the same indentation, and holds the keys that line up after it.
    const isItem = /^-(?:\s|$)/.test(text);
    const ownDepth = indentOf(line) + (isItem ? 0.5 : 0);
    above = undefined;
    if (ownDepth >= depth) continue;
    const isSibling = isItem && depth <= indentOf(line) + /^-\s*/.exec(text)![0].length;
    if (!isSibling) reasons.push(...reasonIn(line));
    [depth, above] = [ownDepth, indentOf(line)];
  }
  return reasons;
}

/** The reasons of all the waivers in a file. */
export function waiversIn(text: string): string[] {
  return text.includes('preapply-allow') ? splitLines(text).flatMap(reasonIn) : [];
}

function reasonIn(line: string): string[] {
  if (!line.includes('preapply-allow')) return [];
  const comment = line.replace(QUOTED, (quoted) => '"'.repeat(quoted.length)).search(/(?:^|\s)#/);
  const reason = comment < 0 ? undefined : WAIVER.exec(line.slice(comment))?.[1];
  return reason ? [reason.trim()] : [];
}
