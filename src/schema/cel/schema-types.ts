// How a schema looks to CEL: its types, the names of its fields, and how large its values can be.
import { getOwn } from '../../manifest/json.js';
import { valuesOf, type Structural } from '../crd/structural.js';
import { DYN, STRING, typeNamed, type Type } from './types.js';

const LARGEST_REQUEST = 3 * 1024 * 1024;
const SCALARS: Record<string, string> = { boolean: 'bool', integer: 'int', number: 'double', string: 'string' };
/** By a string's format: its type, and its least and greatest length as JSON. */
const FORMATS: Record<string, { type: string; least: number; most?: number }> = {
  byte: { type: 'bytes', least: 2 },
  duration: { type: 'duration', least: 3, most: 32 },
  date: { type: 'timestamp', least: 12, most: 12 },
  'date-time': { type: 'timestamp', least: 21, most: 32 },
};
const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };
const RESERVED =
  /^__(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)__$/;

/** Undefined for a value that rules cannot see, as its schema gives no type. */
export function typeOf(given: Structural): Type | undefined {
  if (given['x-kubernetes-int-or-string']) return DYN;
  const schema = visible(given);
  const inner = elementsOf(schema);
  const element = inner && typeOf(inner);
  if (schema.type === 'array') return element && typeNamed('list', element);
  if (schema.type === 'object') {
    return inner ? element && typeNamed('map', STRING, element) : { ...typeNamed('object'), schema };
  }
  const name = formatOf(schema)?.type ?? getOwn(SCALARS, schema.type ?? '');
  return name === undefined ? undefined : typeNamed(name);
}

export function elementsOf(schema: Structural): Structural | undefined {
  return schema.type === 'array' ? schema.items : valuesOf(schema);
}

/** The property that a name in a rule stands for: `a__dash__b` is `a-b`, and `__if__` is `if`. */
export function unescaped(name: string): string {
  if (!name.includes('__')) return name;
  return (
    RESERVED.exec(name)?.[1] ??
    name.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word] ?? '')
  );
}

const resources = new WeakMap<Structural, Structural>();

/** Of a resource, rules also see its API version, its kind and its name, but no other metadata. */
export function visible(schema: Structural, isResource = schema['x-kubernetes-embedded-resource']): Structural {
  const names = schema.properties?.metadata?.properties;
  if (!isResource || (schema.properties?.kind && schema.properties.apiVersion && names?.name && names.generateName)) {
    return schema;
  }
  let resource = resources.get(schema);
  if (!resource) {
    const text = { type: 'string' };
    const metadata = { type: 'object', properties: { name: text, generateName: text } };
    resource = { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata } };
    resources.set(schema, resource);
  }
  return resource;
}

/** The most items or bytes that the server reckons with, when it estimates a rule's cost. */
export function largestSize(schema: Structural): number {
  const room = LARGEST_REQUEST - 2;
  const inner = elementsOf(schema);
  if (inner && schema.type === 'array') return schema.maxItems ?? Math.floor(room / (leastLength(inner) + 1));
  if (inner) return schema.maxProperties ?? Math.floor(room / (leastLength(inner) + 6));
  if (schema.type !== 'string' && !schema['x-kubernetes-int-or-string']) return 0;
  const format = formatOf(schema);
  if (format) return format.most ?? schema.maxLength ?? room;
  if (schema.maxLength !== undefined) return schema.maxLength * 4;
  if (!schema.enum?.length || schema.type !== 'string') return room;
  return schema.enum.reduce<number>((most, value) => Math.max(most, typeof value === 'string' ? value.length : 0), 0);
}

/** How many such values fit in one request. */
export function mostInRequest(schema: Structural): number {
  return Math.floor(LARGEST_REQUEST / (leastLength(schema) + 1));
}

function leastLength(schema: Structural): number {
  if (schema['x-kubernetes-int-or-string'] || schema.type === 'integer' || schema.type === 'number') return 1;
  if (schema.type === 'boolean') return 4;
  let length = formatOf(schema)?.least ?? 2;
  for (const name of new Set(schema.required)) {
    const member = schema.properties && getOwn(schema.properties, name);
    if (member && member.default === undefined && typeOf(member)) length += name.length + leastLength(member) + 4;
  }
  return length;
}

function formatOf({ type, format = '' }: Structural) {
  return type === 'string' ? getOwn(FORMATS, format) : undefined;
}
