import { YamlError } from './yaml-error.js';

/** One document's text, and where it starts in its file. */
export interface Chunk {
  text: string;
  offset: number;
}

// eslint-disable-next-line no-control-regex -- these are what YAML forbids
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
const SEPARATOR = /---(?<![^\r\n]---)[^\r\n]*\r?\n?/g;
const JSON_STREAM = /^\s*\{\s*"/;
const JSON_TOKEN = /"(?:[^"\\\n]+|\\.)*"?|[{}]/g;

/** Cuts a file into documents as kubectl does, by its lines and before any parsing. */
export function splitDocuments(text: string): Chunk[] {
  const control = text.search(CONTROL);
  if (control >= 0) {
    const reason =
      text[control] === '\0' ? 'it is binary, or UTF-16 without a byte order mark' : 'it holds a control character';
    throw new YamlError(reason, control);
  }
  const chunks: Chunk[] = [];
  let offset = 0;
  for (const { 0: line, index: at } of text.includes('---') ? text.matchAll(SEPARATOR) : []) {
    if (!/^---\s*(?:#|$)/.test(line)) throw new YamlError('only a comment may follow "---" on its line', at);
    if (at > offset) chunks.push(chunkOf(text, offset, at));
    offset = at + line.length;
  }
  if (offset === 0 && JSON_STREAM.test(text)) return splitJson(text);
  return offset < text.length ? [...chunks, chunkOf(text, offset, text.length)] : chunks;
}

/** kubectl reads nothing from an end marker up to the next separator. */
function chunkOf(file: string, offset: number, end: number): Chunk {
  const text = file.slice(offset, end);
  const marker = text.includes('\n...') ? text.search(/\n\.\.\.(?:\s|$)/) : -1;
  return { text: marker < 0 ? text : text.slice(0, marker + 1), offset };
}

/** JSON objects may follow one another with no separator. */
function splitJson(text: string): Chunk[] {
  const starts: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    if (token === '{' && depth++ === 0) starts.push(starts.length === 0 ? 0 : index);
    if (token === '}') depth--;
  }
  return starts.map((offset, i) => ({ text: text.slice(offset, starts[i + 1]), offset }));
}
