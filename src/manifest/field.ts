import { getOwn, isObject, type Json } from './json.js';
import { isUnknown } from './unknown.js';

export type FieldPath = readonly (string | number)[];

const LONGEST_SHOWN = 80;
const NONE: readonly Field[] = [];

/**
 * A value and its place in an object. Reading never throws: a field that is absent, null or of another type reads as
 * its zero value, as it does in the API server's Go types.
 */
export class Field {
  constructor(
    readonly value: Json | undefined,
    readonly parent?: Field,
    readonly key: string | number = '',
  ) {}

  get(key: string | number): Field {
    const { value } = this;
    if (typeof key === 'number') return new Field(Array.isArray(value) ? value[key] : undefined, this, key);
    return new Field(isObject(value) ? getOwn(value, key) : undefined, this, key);
  }

  /** Descends by a dotted path such as `spec.template.spec`, or by a list of keys. */
  at(path: string | FieldPath): Field {
    const keys = typeof path === 'string' ? path.split('.') : path;
    return keys.reduce<Field>((field, key) => field.get(key), this);
  }

  /** Neither absent nor null. */
  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Absent, null, `""`, `[]` or `{}`. */
  get empty(): boolean {
    const { value } = this;
    if (Array.isArray(value)) return value.length === 0;
    if (isObject(value)) return Object.keys(value).length === 0;
    return value === undefined || value === null || value === '';
  }

  get string(): string {
    return typeof this.value === 'string' ? this.value : '';
  }

  /** Undefined unless the value is a number, so that callers say what an absent one means. */
  get number(): number | undefined {
    return typeof this.value === 'number' ? this.value : undefined;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  /** The items of a list. */
  get items(): readonly Field[] {
    return Array.isArray(this.value) ? this.value.map((item, index) => new Field(item, this, index)) : NONE;
  }

  /** The members of a map; each has its key in `name`. */
  get entries(): readonly Field[] {
    const { value } = this;
    return isObject(value) ? Object.keys(value).map((key) => new Field(value[key], this, key)) : NONE;
  }

  get name(): string {
    return String(this.key);
  }

  /** Whether git cannot know this value, its key, or a value that holds it. */
  get unknown(): boolean {
    return isUnknown(this.value) || isUnknown(this.key) || (this.parent?.unknown ?? false);
  }

  get root(): Field {
    return this.parent?.root ?? this;
  }

  get path(): FieldPath {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** Whether the value may be, or hold, a value of a Secret. */
  get secret(): boolean {
    if (this.root.get('kind').value !== 'Secret') return false;
    const [top, section] = this.path;
    if (top === 'metadata') return section === undefined || section === 'annotations';
    return !['apiVersion', 'kind', 'type', 'immutable'].includes(String(top));
  }

  /** The value for a message: quoted, shortened, and hidden if it is a Secret's. Never quote `value` itself. */
  get shown(): string {
    if (!this.present) return 'unset';
    if (this.secret) return 'a hidden value';
    const text = JSON.stringify(this.value);
    return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  }
}

/** Writes a path as in `spec.containers[0].image`. */
export function formatPath(path: FieldPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

export function startsWith(path: FieldPath, prefix: FieldPath): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => key === path[index]);
}
