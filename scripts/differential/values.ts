// Values to put into a manifest. They come from the server's own schemas and from the seeds, never from our schemas.
import type { Field } from '../../src/manifest/field.js';
import { clone, type Json } from '../../src/manifest/json.js';
import { childShape } from '../../src/schema/shape.js';
import type { PublishedShape } from '../schemas/survey.js';
import type { Random } from './random.js';

// prettier-ignore
const ODD_TEXT = [
  '', ' ', 'x', 'other', 'Upper', 'under_score', 'a.b', 'a/b', 'a/b/c', 'a b', 'a:b', 'a=b', 'a,b', '-a', 'a-', '1a', '*',
  '*.example.com', '.', '..', '../up', '/', '/abs', '/a/../b', '/a//b', 'é', '%', '0', '1', '80', '0%', '50%', '101%',
  '-1', 'true', 'None', 'example.com', 'example.com/thing', 'kubernetes.io/thing', '192.0.2.1', '192.0.2.0/24',
  '192.0.2.7/24', '010.0.0.1', '0.0.0.0', '127.0.0.1', '169.254.0.1', '2001:db8::1', '2001:db8::/64', 'http://127.0.0.1/',
  ...[15, 16, 52, 53, 63, 64, 253, 254, 1025].map((length) => 'a'.repeat(length)),
];
// prettier-ignore
const BOUNDS = [
  -(2 ** 31), -2, -1, 0, 1, 2, 3, 10, 30, 31, 100, 101, 255, 256, 511, 512, 599, 600, 1800, 1801, 3600, 3601, 65535, 65536,
  86400, 86401, 100_001, 1e9, 1e9 + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 1,
];
const QUANTITIES = [
  0,
  1,
  2,
  0.5,
  '-1',
  '0',
  '1m',
  '100m',
  '1500m',
  '3',
  '1Ki',
  '64Mi',
  '1Gi',
  '1024Mi',
  '9Ti',
  '1e3',
  '1GB',
];
const DEEPEST = 5;

export class Values {
  /** Every value in the seeds, by the name of its field, or of its list. */
  private readonly seen = new Map<string, Json[]>();
  readonly schemas: Record<string, PublishedShape> = {};

  learn(fields: readonly Field[]): void {
    for (const field of fields) {
      const known = this.seen.get(nameOf(field)) ?? [];
      const text = JSON.stringify(field.value);
      if (field.present && known.length < 40 && !known.some((value) => JSON.stringify(value) === text)) {
        this.seen.set(nameOf(field), [...known, field.value ?? null]);
      }
    }
  }

  resolve(shape: PublishedShape | undefined): PublishedShape | undefined {
    const name = (shape?.$ref ?? shape?.allOf?.[0]?.$ref)?.split('/').at(-1);
    if (name?.endsWith('.Quantity')) return { format: 'quantity' };
    return name ? this.schemas[name] : shape;
  }

  shapeOf(field: Field, root: PublishedShape | undefined): PublishedShape | undefined {
    return field.path.reduce((shape, key) => this.resolve(childShape(shape, key)), root);
  }

  /** One that the seeds have in a field of that name. */
  borrowed(field: Field, random: Random): Json | undefined {
    return clone(random.pick(this.seen.get(nameOf(field)) ?? []));
  }

  /** Of the right type, but at or past some bound. */
  odd(value: Json | undefined, shape: PublishedShape | undefined, random: Random): Json {
    if (shape?.format === 'quantity') return random.pick(QUANTITIES);
    const either = shape?.format === 'int-or-string' || shape?.['x-kubernetes-int-or-string'];
    if (either ? random.chance(0.5) : typeof value === 'number') return random.pick(BOUNDS);
    if (typeof value === 'boolean') return !value;
    if (typeof value !== 'string' || random.chance(0.75)) return random.pick(ODD_TEXT);
    return random.pick([
      value.toUpperCase(),
      value.toLowerCase(),
      `${value} `,
      `${value}.`,
      `${value}/`,
      value.slice(1),
    ]);
  }

  /** One that has a fair chance of being valid. */
  plausible(field: Field, shape: PublishedShape | undefined, random: Random, depth = 0): Json {
    if (shape?.enum) return random.pick(shape.enum);
    const borrowed = this.borrowed(field, random);
    if (borrowed !== undefined && this.fits(borrowed, shape) && random.chance(0.7)) return borrowed;
    const inner = (key: string | number) =>
      this.plausible(field.get(key), this.resolve(childShape(shape, key)), random, depth + 1);
    if (shape?.type === 'array') return depth > DEEPEST ? [] : [inner(0)];
    if (shape?.type === 'object') {
      const names = Object.keys(shape.properties ?? (shape.additionalProperties ? { 'example.com/thing': 0 } : {}));
      const chosen = names.filter((name) => shape.required?.includes(name) || random.chance(1.2 / names.length));
      return depth > DEEPEST ? {} : Object.fromEntries(chosen.map((name) => [name, inner(name)]));
    }
    if (shape?.type === 'boolean') return random.chance(0.6);
    if (shape?.type === 'integer' || shape?.type === 'number') return random.pick([0, 1, 2, 10, 60, 1000]);
    if (shape?.format === 'date-time') return '2025-01-31T12:00:00Z';
    return shape?.type === 'string' && random.chance(0.6) ? 'thing' : this.odd('thing', shape, random);
  }

  private fits(value: Json, shape: PublishedShape | undefined): boolean {
    if (!shape?.type) return typeof value !== 'object';
    if (Array.isArray(value))
      return shape.type === 'array' && value.every((item) => this.fits(item, this.resolve(shape.items)));
    if (typeof value !== 'object') return typeof value === (shape.type === 'integer' ? 'number' : shape.type);
    const fitsMember = ([key, member = null]: [string, Json | undefined]) => {
      const inner = childShape(shape, key);
      return member === null || (inner !== undefined && this.fits(member, this.resolve(inner)));
    };
    return shape.type === 'object' && Object.entries(value ?? {}).every(fitsMember);
  }
}

function nameOf(field: Field): string {
  return typeof field.key === 'number' ? `${field.parent?.name}[]` : field.name;
}
