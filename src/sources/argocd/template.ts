// The templates of an ApplicationSet. What is not understood comes out as unknown, and is never guessed.
import { Field } from '../../manifest/field.js';
import { getOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { mentionsUnknown, unknown, withoutMarks } from '../../manifest/unknown.js';

type Value = Json | undefined;

const ACTION = /\{\{([^{}]*)\}\}/g;
const WORD = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()|]|[^\s()|]+/g;

/** The functions of Go templates and Sprig that paths and names are usually made with. */
const TEXT_FUNCTIONS = new Map<string, (...texts: string[]) => string>([
  ['lower', (text = '') => text.toLowerCase()],
  ['upper', (text = '') => text.toUpperCase()],
  ['trim', (text = '') => text.trim()],
  ['toString', (text = '') => text],
  ['normalize', (text = '') => normalised(text)],
  ['base', (text = '') => text.slice(text.lastIndexOf('/') + 1)],
  ['dir', (text = '') => text.slice(0, Math.max(0, text.lastIndexOf('/'))) || '.'],
  ['replace', (old = '', fresh = '', text = '') => text.split(old).join(fresh)],
  ['trimPrefix', (prefix = '', text = '') => (text.startsWith(prefix) ? text.slice(prefix.length) : text)],
  [
    'trimSuffix',
    (suffix = '', text = '') => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text),
  ],
  ['printf', (format = '', ...texts) => format.replace(/%[svd]/g, () => texts.shift() ?? '')],
]);

export function fill(template: string, parameters: JsonObject, isGo: boolean): string {
  const source = isGo ? template.replace(/\s{0,200}\{\{- /g, '{{ ').replace(/ -\}\}\s*/g, ' }}') : template;
  const filled = source.replace(ACTION, (action, inside: string) => {
    const value = isGo ? pipeline(inside.match(WORD) ?? [], parameters) : flat(inside.trim(), parameters);
    return value === undefined || typeof value === 'object' ? unknown(action) : String(value);
  });
  return mentionsUnknown(filled) ? unknown(withoutMarks(filled)) : filled;
}

/** As Argo CD makes a name fit for DNS. */
export function normalised(name: string): string {
  const parts = name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, '-')
    .slice(0, 253);
  return parts.replace(/^[-.]+|[-.]+$/g, '');
}

/** Without Go templates, a dotted name is one key, or nested keys that were flattened into one. */
function flat(name: string, parameters: JsonObject): Value {
  const [first = '', ...rest] = name.split('.');
  const inner = new Field(parameters).get(first);
  return getOwn(parameters, name) ?? inner.get(rest.join('.')).value ?? new Field(parameters).at(name).value;
}

/** Consumes `words` up to a closing parenthesis. */
function pipeline(words: string[], parameters: JsonObject): Value {
  let piped: Value[] = [];
  for (;;) {
    const name = /^[a-z]\w*$/.test(words[0] ?? '') ? words.shift() : undefined;
    const operands: Value[] = [];
    let word = words.shift();
    for (; word !== undefined && word !== '|' && word !== ')'; word = words.shift()) {
      operands.push(word === '(' ? pipeline(words, parameters) : operand(word, parameters));
    }
    const value = name === undefined ? operands[0] : call(name, [...operands, ...piped], parameters);
    if (word !== '|') return value;
    piped = [value];
  }
}

function operand(word: string, parameters: JsonObject): Value {
  if (/^["`]/.test(word)) return word.slice(1, -1);
  if (/^\d+$/.test(word)) return Number(word);
  if (word === '.') return parameters;
  return word.startsWith('.') ? new Field(parameters).at(word.slice(1)).value : undefined;
}

function call(name: string, operands: readonly Value[], parameters: JsonObject): Value {
  const [first, ...rest] = operands;
  if (name === 'index')
    return new Field(first).at(rest.map((key) => (typeof key === 'number' ? key : (textOf(key) ?? '')))).value;
  // With no parameters at all, the generator is one that we cannot run, and the value may well be set.
  const fallback = (value: Value) => (Object.keys(parameters).length > 0 ? value : undefined);
  if (name === 'default') return rest[0] || fallback(first);
  if (name === 'dig') {
    const keys = operands.slice(0, -2).map((key) => textOf(key) ?? '');
    return new Field(operands.at(-1)).at(keys).value ?? fallback(operands.at(-2));
  }
  const texts = operands.map(textOf);
  return texts.every((text) => text !== undefined) ? TEXT_FUNCTIONS.get(name)?.(...texts) : undefined;
}

function textOf(value: Value): string | undefined {
  return value === undefined || typeof value === 'object' ? undefined : String(value);
}
