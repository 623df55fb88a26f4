import { EVENT_ID, SCALAR_STYLE, type Event } from 'js-yaml';
import { Constructor, isQuoted, offsetOf, type Mark, type Marks } from './construct.js';
import { parseDocument } from './events.js';
import { Field, type FieldPath } from './field.js';
import type { Json } from './json.js';
import { LIMITS } from './limits.js';
import type { Location, Span } from './manifest.js';
import { indentOf, LineIndex } from './text.js';

/** The positions of the fields of one document. It parses the text again, so it is made only for findings. */
export class Outline {
  private readonly marks: Marks = new Map();
  private readonly value: Json;
  private readonly start: Mark | undefined;
  private readonly parsedLines: LineIndex;
  private readonly writtenLines: LineIndex;

  constructor(text: string) {
    const parsed = parseDocument(text);
    this.value = new Constructor(parsed, { ...LIMITS }, this.marks).document();
    this.start = parsed.events[1] && { value: parsed.events[1] };
    this.parsedLines = new LineIndex(parsed.text);
    this.writtenLines = parsed.text === text ? this.parsedLines : new LineIndex(text);
  }

  /** The place of a field, or else of its nearest written parent. Lines count from the document's first. */
  locate(path: FieldPath): Omit<Location, 'file'> {
    let field = new Field(this.value);
    let nearest = this.start;
    let depth = 0;
    for (const key of path) {
      const mark = typeof field.value === 'object' && field.value ? this.marks.get(field.value)?.get(key) : undefined;
      if (!mark) break;
      if (offsetOf(mark.key ?? mark.value) >= 0) [nearest, depth] = [mark, field.path.length + 1];
      field = field.get(key);
    }
    if (!nearest) return { line: 1, column: 1 };
    const { line, column } = this.position(Math.max(0, offsetOf(nearest.key ?? nearest.value)));
    if (depth < path.length) return { line, column };
    const [key, value] = [this.span(nearest.key, line), this.span(nearest.value, line)];
    return { line, column: value?.start ?? column, key, value };
  }

  private position(offset: number): { line: number; column: number } {
    const { line, column } = this.parsedLines.position(offset);
    const padding = indentOf(this.parsedLines.line(line)) - indentOf(this.writtenLines.line(line));
    return { line, column: Math.max(1, column - padding) };
  }

  /** The columns of a scalar that is written wholly on this line. */
  private span(event: Event | undefined, line: number): Span | undefined {
    if (event?.type !== EVENT_ID.SCALAR || event.valueStart < 0 || event.tagStart >= 0) return undefined;
    if (event.style !== SCALAR_STYLE.PLAIN && !isQuoted(event)) return undefined;
    const [start, end] = [this.position(offsetOf(event)), this.position(event.valueEnd + (isQuoted(event) ? 1 : 0))];
    return start.line === line && end.line === line ? { start: start.column, end: end.column } : undefined;
  }
}
