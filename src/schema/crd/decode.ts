// What the server does to a custom resource before it validates it: pruning and defaulting.
import type { Releases } from '../../formats/release.js';
import { formatPath, type Field } from '../../manifest/field.js';
import { clone, getOwn, isObject, setOwn, type Json } from '../../manifest/json.js';
import { isUnknown } from '../../manifest/unknown.js';
import { unknownField } from '../faults.js';
import type { SchemaFault } from '../kind-schema.js';
import { checkType } from '../typed-kind.js';
import { memberOf, RESOURCE_MEMBERS, type Structural } from './structural.js';

export const OBJECT_META = 'meta.v1.ObjectMeta';

const NOTHING: Structural = {};
/** Server-side apply discards these unread. */
const SET_BY_SERVER = /^metadata\.(?:creation|deletion)Timestamp$/;

interface Visitor {
  /** `silent` where server-side apply drops the field without a word. */
  unknown(field: Field, silent: boolean): void;
  metadata?(field: Field): void;
}

/** Visits the fields that the server prunes, and the metadata of each resource, which has a schema of its own. */
export function visitPruned(field: Field, schema: Structural, visitor: Visitor, lenient = false, open = false): void {
  const { value } = field;
  if (typeof value !== 'object' || value === null) return;
  const preserves = open || schema['x-kubernetes-preserve-unknown-fields'] === true;
  // Server-side apply lets the marker hold for all that is below it, and the server itself only down to a property.
  lenient ||= preserves;
  if (Array.isArray(value)) {
    if (schema.type !== undefined && schema.type !== 'array') return;
    for (const item of field.items) visitPruned(item, schema.items ?? NOTHING, visitor, lenient, preserves);
    return;
  }
  if (schema['x-kubernetes-int-or-string'] || (schema.type !== undefined && schema.type !== 'object')) return;
  for (const member of field.entries) {
    const own = memberOf(schema, member.name) ?? (schema.additionalProperties === undefined ? undefined : NOTHING);
    if (schema['x-kubernetes-embedded-resource'] && RESOURCE_MEMBERS.includes(member.name)) {
      if (member.name === 'metadata') visitor.metadata?.(member);
    } else if (own) {
      visitPruned(member, own, visitor, lenient);
    } else if (!preserves && !isUnknown(member.key) && member.value !== undefined) {
      visitor.unknown(member, lenient || Object.keys(schema.properties ?? NOTHING).length === 0);
    }
  }
}

/** `root` must be marked as a resource. */
export function decodingFaults(object: Field, root: Structural, releases: Releases): SchemaFault[] {
  const faults: SchemaFault[] = [];
  visitPruned(object, root, {
    unknown(field, silent) {
      // kubectl drops a null before the server sees it.
      const isNull = field.value === null;
      if (silent && isNull) return;
      faults.push({ ...unknownField(field, root), mode: silent ? 'client-side' : isNull ? 'server-side' : undefined });
    },
    metadata: (field) => faults.push(...checkType(OBJECT_META, field, releases)),
  });
  return faults.map((fault) =>
    SET_BY_SERVER.test(formatPath(fault.path)) ? { ...fault, mode: 'client-side' } : fault,
  );
}

/** Fills in defaults. With `dropsNulls`, a null that the schema does not allow goes, unless it is a list's item. */
export function fillDefaults(value: Json | undefined, schema: Structural | undefined, dropsNulls: boolean): void {
  if (!schema || typeof value !== 'object') return;
  if (Array.isArray(value)) {
    const { items } = schema;
    for (let index = 0; index < value.length; index++) {
      if (value[index] === null && !items?.nullable) value[index] = clone(items?.default ?? null);
      fillDefaults(value[index], items, dropsNulls);
    }
  } else if (isObject(value)) {
    for (const key in schema.properties) {
      const fallback = schema.properties[key]?.default;
      if (fallback !== undefined && getOwn(value, key) === undefined) setOwn(value, key, clone(fallback));
    }
    for (const key in value) {
      const member = memberOf(schema, key);
      if (value[key] === null && member && !member.nullable) {
        if (member.default !== undefined) setOwn(value, key, clone(member.default));
        else if (dropsNulls) delete value[key];
      }
      fillDefaults(getOwn(value, key), member, dropsNulls);
    }
  }
}
