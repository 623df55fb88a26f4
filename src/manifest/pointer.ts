import type { Field } from './field.js';

/** The keys of a JSON pointer such as `/spec/ports/0`. */
export function keysOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function fieldAt(root: Field, pointer: string): Field {
  return keysOf(pointer).reduce((field, key) => field.get(Array.isArray(field.value) ? Number(key) : key), root);
}
