import type { Field } from '../../../manifest/field.js';
import { isObject, type Json } from '../../../manifest/json.js';
import { readSchema } from '../../../schema/crd/read-schema.js';
import { valuesOf, type Structural } from '../../../schema/crd/structural.js';

/** A node of a schema: as the CRD writes it, and as it reads. */
export interface SchemaNode {
  field: Field;
  schema: Structural;
  parent?: SchemaNode;
  /** The keyword by which the parent holds it. */
  via?: 'properties' | 'items' | 'additionalProperties';
}

/** For these keywords the server tells an empty or false value from none. */
const POINTERS =
  /^(?:default|items|not|additional\w+|dependencies|\$ref|example|externalDocs|x-kubernetes-(?:list-type|map-type|preserve-unknown-fields))$/;

export function isSet(keyword: Field): boolean {
  return POINTERS.test(keyword.name) ? keyword.present : !keyword.empty && keyword.value !== false;
}

export function rootOf(version: Field): Field {
  return version.at('schema.openAPIV3Schema');
}

const read = new WeakMap<object, Structural | undefined>();

export function schemaOf(version: Field): Structural | undefined {
  const value: Json | undefined = rootOf(version).value;
  if (!isObject(value)) return undefined;
  if (!read.has(value)) read.set(value, readSchema(value));
  return read.get(value);
}

/** The nodes that describe a place in an object, parents first. None if the schema is malformed. */
export function nodesOf(version: Field): SchemaNode[] {
  const root = schemaOf(version);
  if (!root) return [];
  const nodes: SchemaNode[] = [{ field: rootOf(version), schema: { ...root, 'x-kubernetes-embedded-resource': true } }];
  for (const parent of nodes) {
    const { field, schema } = parent;
    for (const [name, member] of Object.entries(schema.properties ?? {})) {
      nodes.push({ field: field.get('properties').get(name), schema: member, parent, via: 'properties' });
    }
    const values = valuesOf(schema);
    if (schema.items) nodes.push({ field: field.get('items'), schema: schema.items, parent, via: 'items' });
    if (values)
      nodes.push({ field: field.get('additionalProperties'), schema: values, parent, via: 'additionalProperties' });
  }
  return nodes;
}
