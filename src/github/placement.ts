import type { Finding } from '../verdict/result.js';
import type { HeadLine } from './head-lines.js';
import { commentableLines } from './patch.js';

/** A file of the pull request as GitHub lists it. Large, binary and merely renamed files have no patch. */
export interface ChangedFile {
  filename: string;
  previous_filename?: string;
  patch?: string;
}

/** A line of the pull request's diff. */
export interface Place {
  path: string;
  side: 'LEFT' | 'RIGHT';
  line: number;
  text: string;
}

/** GitHub numbers removed lines as in the merge base, which a shallow clone lacks, so their text has to tell. */
function removedLine(removed: ReadonlyMap<number, string>, { line, excerpt }: Finding): number | undefined {
  if (removed.has(line) && (excerpt === undefined || removed.get(line) === excerpt)) return line;
  const alike = [...removed].filter(([, text]) => text === excerpt);
  return alike.length === 1 ? alike[0]?.[0] : undefined;
}

/** The findings that have a line in GitHub's own diff, as it refuses a comment anywhere else. */
export function placeFindings(
  findings: readonly Finding[],
  headLines: ReadonlyMap<Finding, HeadLine>,
  files: readonly ChangedFile[],
): Map<Finding, Place> {
  const diffs = files.map((file) => ({ ...file, sides: commentableLines(file.patch ?? '') }));
  const byNewName = new Map(diffs.map((diff) => [diff.filename, diff]));
  const byOldName = new Map(diffs.map((diff) => [diff.previous_filename ?? diff.filename, diff]));

  const places = new Map<Finding, Place>();
  for (const finding of findings) {
    const inHead = headLines.get(finding);
    const side = finding.side === 'base' ? 'LEFT' : 'RIGHT';
    const diff = side === 'LEFT' ? byOldName.get(finding.file) : inHead && byNewName.get(inHead.file);
    if (!diff) continue;
    const line = side === 'LEFT' ? removedLine(diff.sides.LEFT, finding) : inHead?.line;
    if (line === undefined) continue;
    const text = diff.sides[side].get(line);
    if (text !== undefined) places.set(finding, { path: diff.filename, side, line, text });
  }
  return places;
}
