// Markers are a stored format: open pull requests hold those of earlier releases. docs/action.md describes them.
import { createHash } from 'node:crypto';

export interface Marker {
  /** `finding` is a comment on a line, and `cleared` one whose finding is gone. */
  kind: 'finding' | 'cleared' | 'summary' | 'review';
  /** Names the step that owns the comment. */
  key: string;
  /** Names the finding. */
  id?: string;
}

const MARKER = /^<!-- preapply:v1 (finding|cleared|summary|review) key=([0-9a-f]{16})(?: id=([0-9a-f]{16}))? -->/;

/** A key or an id. Users' text never stands in a marker. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export function marked({ kind, key, id }: Marker, text: string): string {
  return `<!-- preapply:v1 ${kind} key=${key}${id === undefined ? '' : ` id=${id}`} -->\n${text.trim()}`;
}

/** Only the very start of a comment counts, as the rest may quote the pull request. */
export function readMarker(body: string | undefined): Marker | undefined {
  const [, kind, key, id] = MARKER.exec(body ?? '') ?? [];
  return key === undefined ? undefined : { kind: kind as Marker['kind'], key, id };
}

export function withoutMarker(body: string): string {
  return body.replace(MARKER, '').trim();
}
