// A schema comes from the pull request, so nothing about its form is taken on trust.
import { getOwn, isObject, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import type { Structural } from './structural.js';

type Read = (value: Json) => Json | undefined;

const ofType =
  (type: string): Read =>
  (value) =>
    typeof value === type ? value : undefined;
const [text, number, flag] = [ofType('string'), ofType('number'), ofType('boolean')];
const anything: Read = (value) => value;

function listOf(read: Read): Read {
  return (value) => {
    const items = Array.isArray(value) ? value.map(read) : undefined;
    return items?.every((item) => item !== undefined) ? items : undefined;
  };
}

/** With `readerOf` giving nothing, a member is dropped. A malformed member spoils the whole. */
function mapOf(readerOf: (key: string, value: Json) => Read | undefined): Read {
  return (value) => {
    if (value === null) return {};
    if (!isObject(value)) return undefined;
    const result: JsonObject = {};
    for (const key in value) {
      const member = value[key] ?? null;
      const read = readerOf(key, member);
      if (!read) continue;
      const content = read(member);
      if (content === undefined) return undefined;
      setOwn(result, key, content);
    }
    return result;
  };
}

function structOf(nested: Record<string, Read>, plain: Record<string, Read>): Read {
  return mapOf((key, value) => {
    if (value === null) return undefined;
    const read = getOwn(plain, key);
    return read ? (holdsUnknown(value) ? undefined : read) : getOwn(nested, key);
  });
}

const node: Read = (value) => readNode(value);
const validation = structOf(
  {},
  { rule: text, message: text, messageExpression: text, fieldPath: text, optionalOldSelf: flag },
);

const readNode: Read = structOf(
  {
    properties: mapOf(() => node),
    additionalProperties: (value) => flag(value) ?? node(value),
    items: node,
    not: node,
    allOf: listOf(node),
    anyOf: listOf(node),
    oneOf: listOf(node),
    'x-kubernetes-validations': listOf(validation),
  },
  {
    type: text,
    format: text,
    pattern: text,
    default: anything,
    enum: listOf(anything),
    required: listOf(text),
    nullable: flag,
    minimum: number,
    maximum: number,
    exclusiveMinimum: flag,
    exclusiveMaximum: flag,
    multipleOf: number,
    minLength: number,
    maxLength: number,
    minItems: number,
    maxItems: number,
    minProperties: number,
    maxProperties: number,
    'x-kubernetes-int-or-string': flag,
    'x-kubernetes-preserve-unknown-fields': flag,
    'x-kubernetes-embedded-resource': flag,
    'x-kubernetes-list-type': text,
    'x-kubernetes-list-map-keys': listOf(text),
    'x-kubernetes-map-type': text,
  },
);

/** Keeps the keywords that bear on validation. Undefined if one of them is malformed. */
export function readSchema(value: Json | undefined): Structural | undefined {
  return isObject(value) ? (readNode(value) as Structural | undefined) : undefined;
}
