import type { Field } from '../../manifest/field.js';
import { isObject, type Json } from '../../manifest/json.js';

/** Gives a member that is absent its default, and returns the member. A parent that is no object is left alone. */
export function fill(parent: Field, key: string, value: Json | undefined): Field {
  if (value !== undefined && isObject(parent.value)) parent.value[key] ??= value;
  return parent.get(key);
}

export function drop(parent: Field, key: string): void {
  if (isObject(parent.value)) delete parent.value[key];
}
