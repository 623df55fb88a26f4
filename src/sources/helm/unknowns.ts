// The parts of a chart's output that git cannot know.
import { getOwn, isObject, sameJson, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { unknown } from '../../manifest/unknown.js';
import { isTemplatePath } from '../markers.js';
import type { Built } from '../render/build.js';
import type { ChartFiles } from './chart-files.js';

const RANDOM = /\b(rand[A-Z]\w*|uuidv4|gen[A-Z]\w*|bcrypt|htpasswd|shuffle|encryptAES|now)\b/;
const ACTION = /\{\{-?((?:(?!\{\{)[^])*?)-?\}\}/g;
const KEY = /^[ \t-]*["']?([\w./-]+)["']?:(?=\s|$)/gm;

export function templatesOf(chart: ChartFiles): [path: string, text: string][] {
  return [...chart].filter(([path]) => isTemplatePath(path)).map(([path, { bytes }]) => [path, bytes.toString()]);
}

/** Whether two renders may differ. */
export function isRandom(chart: ChartFiles): boolean {
  return templatesOf(chart).some(([, text]) => RANDOM.test(text));
}

/** Takes two renders of one commit. */
export function withDifferencesUnknown(first: readonly Built[], second: readonly Built[]): Built[] {
  const merge = (a: Json | undefined, b: Json | undefined, label: string): Json | undefined => {
    if (sameJson(a, b)) return a;
    if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
      return a.map((item, index) => merge(item, b[index], label) ?? null);
    }
    if (!isObject(a) || !isObject(b)) return unknown(label);
    const merged: JsonObject = {};
    for (const key of Object.keys(a)) {
      if (getOwn(b, key) === undefined) setOwn(merged, unknown(label), unknown(label));
      else setOwn(merged, key, merge(a[key], b[key], label));
    }
    return merged;
  };
  return first.map((built, index) => {
    const twin = second[index]?.object;
    // The number keeps two objects with generated names apart.
    return twin ? { ...built, object: merge(built.object, twin, `(generated ${index + 1})`) as JsonObject } : built;
  });
}

/**
 * The keys whose values depend on `functions`, by template. Rendering twice cannot show these for `lookup`, which finds
 * nothing offline, or for a date, so the flow through variables, conditions and named templates is traced in the text.
 */
export function keysDependingOn(functions: readonly string[], chart: ChartFiles): Map<string, Set<string>> {
  const templates = templatesOf(chart);
  const call = new RegExp(`(?<![\\w.$"-])(${functions.join('|')})(?![\\w"-])`);
  const named = new Set<string>();
  if (!templates.some(([, text]) => call.test(text))) return new Map();
  for (;;) {
    const known = named.size;
    const keys = new Map(templates.map(([path, text]) => [path, trace(text, call, named)]));
    if (named.size === known) return keys;
  }
}

/** Adds the named templates that depend on `call` to `named`. */
function trace(text: string, call: RegExp, named: Set<string>): Set<string> {
  const keys = new Set<string>();
  const variables = new Set<string>();
  const blocks: { depends: boolean; defines?: string }[] = [];
  let [lastKey, position] = ['', 0];
  for (const { 0: whole, 1: inside = '', index } of text.matchAll(ACTION)) {
    const action = inside.trimStart().startsWith('/*') ? '' : inside.trim();
    const written = [...text.slice(position, index).matchAll(KEY)].map(([, key = '']) => key);
    position = index + whole.length;
    lastKey = written.at(-1) ?? lastKey;
    const inBranch = blocks.some((block) => block.depends);
    const words = action.match(/\$\w+|"[^"]*"/g) ?? [];
    const depends = call.test(action) || words.some((word) => variables.has(word) || named.has(word));
    const [, keyword, assigned] =
      /^(?:(else|if|with|range|define|block|end)\b\s*)?(\$[\w$, ]+?\s*:?=)?/.exec(action) ?? [];
    const outer = blocks[0]?.defines;
    if (outer && depends) named.add(outer);
    if (inBranch && !outer) for (const key of written) keys.add(key);
    if (assigned && (depends || inBranch)) for (const name of assigned.match(/\$\w+/g) ?? []) variables.add(name);
    if (keyword === 'end') blocks.pop();
    else if (keyword === 'else') blocks.push({ ...blocks.at(-1), depends: blocks.pop()?.depends === true || depends });
    else if (keyword) blocks.push({ depends, defines: keyword === 'define' ? words[0] : undefined });
    else if (!assigned && action !== '' && (depends || inBranch) && !outer) keys.add(lastKey);
    if (keyword === 'end' && outer && blocks.length === 0) variables.clear();
  }
  return keys;
}

const IDENTITY = ['apiVersion', 'kind', 'metadata', 'metadata.name', 'metadata.namespace', 'spec'];

/** A whole object that is written only if a lookup finds nothing keeps its identity, and its other values are unknown. */
export function withKeysUnknown(object: JsonObject, keys: ReadonlySet<string>): JsonObject {
  const visit = (value: Json | undefined, path: string, marked: boolean): Json | undefined => {
    if (Array.isArray(value)) return value.map((item) => visit(item, `${path}[]`, marked) ?? null);
    if (!isObject(value)) return marked ? unknown('(from the cluster)') : value;
    const copy: JsonObject = {};
    for (const [key, item] of Object.entries(value)) {
      const inner = path ? `${path}.${key}` : key;
      setOwn(copy, key, visit(item, inner, !IDENTITY.includes(inner) && (marked || keys.has(key))));
    }
    return copy;
  };
  return visit(object, '', false) as JsonObject;
}
