import { parseQuantity } from '../formats/quantity.js';
import { getOwn, isObject, setOwn, type Json, type JsonObject } from '../manifest/json.js';
import type { Defaulter, Defaults, DefaultsContext } from './defaults.js';
import type { TypeShape } from './type-shape.js';

/**
 * Does in place what decoding into Go types does, and then runs the defaulters of each type.
 * - A null field is absent, and a null item or map value is the zero value.
 * - A field that is no pointer is absent if it is zero, and present if it is a struct.
 * - A number keeps the bits that fit.
 */
export function normalise(
  value: JsonObject,
  shape: TypeShape,
  defaults: readonly Defaults[],
  context: DefaultsContext,
): void {
  const structs: Struct[] = [];
  decode(value, shape, structs);
  const defaulters = defaultersOf(defaults);
  for (const { type, value } of structs) {
    for (const fill of defaulters.get(type) ?? []) fill(value, context);
  }
}

interface Struct {
  type: string;
  value: JsonObject;
}

function decode(value: Json | undefined, shape: TypeShape, structs: Struct[]): void {
  const { properties, items, additionalProperties } = shape;
  if (Array.isArray(value)) {
    if (items) for (let i = 0; i < value.length; i++) decode((value[i] ??= zeroOf(items)), items, structs);
  } else if (!isObject(value)) {
    return;
  } else if (properties) {
    if (shape.$ref) structs.push({ type: shape.$ref, value });
    for (const key of structFieldsOf(properties)) value[key] ??= {};
    for (const key in value) {
      const field = getOwn(properties, key);
      if (!field) continue;
      if (field.format === 'int32' && Number.isInteger(value[key])) value[key] = Number(value[key]) | 0;
      const member = value[key];
      if (member === null || (field.byValue && isZero(member, field))) delete value[key];
      else if (typeof member === 'object') decode(member, field, structs);
    }
  } else if (typeof additionalProperties === 'object') {
    for (const key in value) {
      if (value[key] === null) setOwn(value, key, zeroOf(additionalProperties));
      decode(value[key], additionalProperties, structs);
    }
  }
}

function isZero(value: Json | undefined, shape: TypeShape): boolean {
  if (shape.format === 'quantity') return parseQuantity(value) === 0n;
  if (shape['x-kubernetes-int-or-string']) return value === 0;
  return typeof value !== 'object' && !value && value === zeroOf(shape);
}

export function zeroOf(shape: TypeShape): Json {
  if (shape.format === 'quantity') return '0';
  if (shape['x-kubernetes-int-or-string']) return 0;
  switch (shape.type) {
    case 'string':
      return '';
    case 'integer':
    case 'number':
      return 0;
    case 'boolean':
      return false;
    case 'array':
      return [];
    case 'object':
      return {};
    default:
      return null;
  }
}

const structFields = new WeakMap<object, string[]>();

function structFieldsOf(properties: Record<string, TypeShape>): string[] {
  let keys = structFields.get(properties);
  if (!keys) {
    // The server never takes a status from a manifest, so an empty one would only be noise.
    keys = Object.keys(properties).filter(
      (key) => key !== 'status' && properties[key]?.byValue && properties[key].properties,
    );
    structFields.set(properties, keys);
  }
  return keys;
}

const tables = new WeakMap<object, Map<string, Defaulter[]>>();

function defaultersOf(defaults: readonly Defaults[]): Map<string, Defaulter[]> {
  let table = tables.get(defaults);
  if (!table) {
    table = new Map();
    for (const [type, fill] of defaults.flatMap(({ byType }) => Object.entries(byType))) {
      table.set(type, [...(table.get(type) ?? []), fill]);
    }
    tables.set(defaults, table);
  }
  return table;
}
