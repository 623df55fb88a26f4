import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { LIMITS } from './limits.js';
import { YamlError } from './yaml-error.js';

export interface Parsed {
  events: Event[];
  /** What the events point into. It has the lines of the text that was given, but some may be indented further. */
  text: string;
}

// Each mending parses the document again, so their number is bounded by its size.
const MENDING_BUDGET = 64 * 2 ** 20;

/** Parses one document. Where kubectl is more lenient than the YAML standard, the text is mended and parsed again. */
export function parseDocument(original: string): Parsed {
  if (original.length > LIMITS.documentItems && countItems(original) > LIMITS.documentItems) {
    throw new YamlError(`a document has more than ${LIMITS.documentItems} lines and list items`, 0, true);
  }
  let text = original;
  let first: YamlError | undefined;
  for (let spent = 0; spent <= MENDING_BUDGET; spent += text.length) {
    try {
      return { events: parseEvents(text, { maxDepth: LIMITS.nesting }), text };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const offset = error.mark?.position ?? 0;
      const mended = mend(text, offset, error.reason);
      if (mended === undefined) throw first ?? explain(error.reason, text, offset);
      if (error.reason === UNDER_INDENTED) first ??= new YamlError('a quote or bracket above is not closed', offset);
      text = mended;
    }
  }
  throw new YamlError('a quoted or bracketed value runs over too many unindented lines', first?.offset ?? 0, true);
}

const UNDER_INDENTED = 'deficient indentation';
const PADDING = ' '.repeat(64);

function mend(text: string, offset: number, reason: string): string | undefined {
  const splice = (at: number, removed: number, added: string) => text.slice(0, at) + added + text.slice(at + removed);
  if (reason === UNDER_INDENTED) return splice(text.lastIndexOf('\n', offset - 1) + 1, 0, PADDING);
  if (text[offset] === '#' && /["'[\]{},|>+-]/.test(text.charAt(offset - 1))) return splice(offset, 0, ' ');
  if (text[offset] === '-' && /[,\]}]/.test(text.charAt(offset + 1))) return splice(offset, 1, '"-"');
  if (/[|>]/.test(text.charAt(offset)) && /:[ \t]*\r?\n *$/.test(text.slice(Math.max(0, offset - 200), offset)))
    return splice(offset, 0, ' ');
  if (reason === 'unknown escape sequence' && text[offset] === "'") return splice(offset - 1, 1, '');
  return undefined;
}

const NO_BREAK_SPACE = /\u00a0(?<=^[ -]*(?:[\w./-]+:)?\u00a0)/m;

function explain(reason: string, text: string, offset: number): YamlError {
  if (reason.startsWith('nesting exceeded')) return tooDeep(offset);
  const noBreakSpace = text.slice(0, offset + 1).search(NO_BREAK_SPACE);
  if (noBreakSpace >= 0) return new YamlError('a no-break space (U+00A0) stands where a space must', noBreakSpace);
  if (reason === 'bad indentation of a mapping entry' && text[offset] === ':') {
    return new YamlError('a value holds ": " without quotes, or this line is indented too far', offset);
  }
  // Some reasons end by quoting the text.
  return new YamlError(reason.startsWith('tag name') || reason.includes('"') ? 'a tag is malformed' : reason, offset);
}

export function tooDeep(offset: number): YamlError {
  return new YamlError(`values are nested more than ${LIMITS.nesting} deep`, offset, true);
}

function countItems(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) if (text[at] === '\n' || text[at] === ',') count++;
  return count;
}
