/** Lines `oldStart` to `oldStart + oldCount` (exclusive) give way to those from `newStart`. */
interface Hunk {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
  /** With their first character: `+`, `-` or a space. */
  lines: string[];
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** An empty range is written as the line before it. */
function range(start: string | undefined, count = '1'): [start: number, count: number] {
  return [Number(start) + (count === '0' ? 1 : 0), Number(count)];
}

/** The hunks of one file's unified diff. */
export function parseHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of patch.split('\n')) {
    const header = HUNK_HEADER.exec(line);
    if (header) {
      const [oldStart, oldCount] = range(header[1], header[2]);
      const [newStart, newCount] = range(header[3], header[4]);
      hunks.push({ oldStart, oldCount, newStart, newCount, lines: [] });
    } else if (/^[-+ ]/.test(line)) {
      hunks.at(-1)?.lines.push(line.replace(/\r$/, ''));
    }
  }
  return hunks;
}

/** Where a line of the new text is in the old one, by hunks without context. Undefined for a line that they add. */
export function oldLineOf(hunks: readonly Hunk[], line: number): number | undefined {
  const hunk = hunks.findLast(({ newStart }) => newStart <= line);
  if (!hunk) return line;
  const beyond = line - (hunk.newStart + hunk.newCount);
  return beyond < 0 ? undefined : hunk.oldStart + hunk.oldCount + beyond;
}

/** The lines that can take a review comment, with their text: by side, and then by that side's numbering. */
export function commentableLines(patch: string): Record<'LEFT' | 'RIGHT', Map<number, string>> {
  const sides = { LEFT: new Map<number, string>(), RIGHT: new Map<number, string>() };
  for (const { oldStart, newStart, lines } of parseHunks(patch)) {
    let [left, right] = [oldStart, newStart];
    for (const line of lines) {
      if (line.startsWith('-')) sides.LEFT.set(left, line.slice(1));
      else sides.RIGHT.set(right++, line.slice(1));
      if (!line.startsWith('+')) left++;
    }
  }
  return sides;
}
