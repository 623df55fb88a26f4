import type { FieldPath } from '../manifest/field.js';
import { getOwn, type Json } from '../manifest/json.js';

/** One node of an OpenAPI v3 schema, with references resolved. A quantity has `format: 'quantity'`. */
export interface Shape {
  type?: string;
  format?: string;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  required?: string[];
  default?: Json;
  nullable?: boolean;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-list-type'?: 'atomic' | 'set' | 'map';
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: 'atomic' | 'granular';
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
}

export function childShape(shape: Shape | undefined, key: string | number): Shape | undefined {
  if (!shape) return undefined;
  if (typeof key === 'number') return shape.items;
  const named = shape.properties && getOwn(shape.properties, key);
  return named ?? (typeof shape.additionalProperties === 'object' ? shape.additionalProperties : undefined);
}

export function shapeAt(root: Shape | undefined, path: FieldPath): Shape | undefined {
  return path.reduce(childShape, root);
}
