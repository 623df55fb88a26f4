// Sources are read line by line here, as templates, patches in strings and env files are not YAML documents.
import { diffArrays } from 'diff';
import { indentOf, splitLines } from '../../manifest/text.js';

export interface Line {
  file: string;
  number: number;
  column: number;
  text: string;
  /** Its own key last, after those that it is indented under. */
  keys: readonly string[];
  hasKey: boolean;
  /** What follows the key or the dash, without quotes. */
  value: string;
  /** What the document that holds it says of itself. */
  document: { kind?: string; name?: string };
}

/** A line that the change adds, or one that it removes, which is then placed where it stood. */
export interface Edit {
  line: Line;
  removed: boolean;
}

const PARTS = /^([\s-]*)(?:["']?([\w./$~-]+)["']?(?::(?=\s|$)|=))?(.*)$/s;
/** Past this, two files have too little in common for their difference to say anything. */
const MOST_EDITS = 2000;

export function linesOf(file: string, text: string): Line[] {
  const lines: Line[] = [];
  const open: { indent: number; key: string }[] = [];
  let document: Line['document'] = {};
  splitLines(text).forEach((written, index) => {
    if (written.startsWith('---')) document = {};
    const [, lead = '', key, rest = ''] = PARTS.exec(written) ?? [];
    if (key === undefined && (rest === '' || rest.startsWith('#'))) return;
    const value = (rest.split(' #')[0] ?? '').trim().replace(/^["']|["']?,?$/g, '');
    if (key !== undefined) {
      while ((open.at(-1)?.indent ?? -1) >= lead.length) open.pop();
      open.push({ indent: lead.length, key });
    }
    const keys = open.map((one) => one.key);
    if (key === 'kind' && indentOf(written) === 0) document.kind = value;
    if (key === 'name' && keys.length === 2 && keys[0] === 'metadata') document.name = value;
    lines.push({
      file,
      number: index + 1,
      column: lead.length + 1,
      text: written,
      keys,
      hasKey: key !== undefined,
      value,
      document,
    });
  });
  return lines;
}

export function editsBetween(olds: Line[], news: Line[]): Edit[] {
  const parts = diffArrays(
    olds.map(({ text }) => text),
    news.map(({ text }) => text),
    { maxEditLength: MOST_EDITS },
  );
  if (!parts) return news.map((line) => ({ line, removed: false }));
  const edits: Edit[] = [];
  let [old, now] = [0, 0];
  parts.forEach(({ added, removed, count }, index) => {
    if (added) edits.push(...news.slice(now, now + count).map((line) => ({ line, removed: false })));
    // What is replaced is placed on its replacement, and what is only removed on the line above.
    const place = news[parts[index + 1]?.added ? now : Math.max(0, now - 1)];
    if (removed && place) {
      const { number, column } = place;
      edits.push(...olds.slice(old, old + count).map((line) => ({ line: { ...line, number, column }, removed: true })));
    }
    if (!added) old += count;
    if (!removed) now += count;
  });
  return edits;
}
