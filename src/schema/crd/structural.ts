import { getOwn, isObject, type Json } from '../../manifest/json.js';
import type { Shape } from '../shape.js';

/** One entry of `x-kubernetes-validations`. */
export interface Validation {
  rule?: string;
  message?: string;
  messageExpression?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/** One node of a CRD's `openAPIV3Schema`. */
export interface Structural extends Shape {
  properties?: Record<string, Structural>;
  additionalProperties?: Structural | boolean;
  items?: Structural;
  enum?: Json[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  allOf?: Structural[];
  anyOf?: Structural[];
  oneOf?: Structural[];
  not?: Structural;
  'x-kubernetes-validations'?: Validation[];
}

export const CRD = 'apiextensions.k8s.io/CustomResourceDefinition';

/** The members that every resource has, whatever its schema says. */
export const RESOURCE_MEMBERS = ['apiVersion', 'kind', 'metadata'];

export function valuesOf(schema: Structural): Structural | undefined {
  return typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined;
}

export function memberOf(schema: Structural, key: string): Structural | undefined {
  return (schema.properties && getOwn(schema.properties, key)) ?? valuesOf(schema);
}

/** Whether a keyword is used in the schema or anywhere below it. */
export function uses(schema: Structural | undefined, keyword: keyof Structural): boolean {
  if (!schema) return false;
  if (schema[keyword] !== undefined) return true;
  const { properties = {}, items, not, allOf = [], anyOf = [], oneOf = [] } = schema;
  const children = [items, valuesOf(schema), not, ...Object.values(properties), ...allOf, ...anyOf, ...oneOf];
  return children.some((child) => uses(child, keyword));
}

/** What tells the items of a `set` or `map` list apart. Undefined in any other list. */
export function identityOf(item: Json | undefined, list: Structural): string | undefined {
  const type = list['x-kubernetes-list-type'];
  if (type === 'set') return canonical(item);
  if (type !== 'map') return undefined;
  return canonical(
    (list['x-kubernetes-list-map-keys'] ?? []).map((key) => (isObject(item) && getOwn(item, key)) ?? null),
  );
}

function canonical(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)
    .join()}}`;
}
