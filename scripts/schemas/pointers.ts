// The published schemas do not say which Go fields are pointers. kubectl-convert, which comes with the server, decodes
// an object into the server's own types and prints it again without validating it: only a pointer keeps its zero.
import { execFileSync } from 'node:child_process';
import { isObject, type Json, type JsonObject } from '../../src/manifest/json.js';
import { zeroOf } from '../../src/schema/normalise.js';
import type { TypeShape } from '../../src/schema/type-shape.js';

type Types = Record<string, TypeShape>;

/** Sets `byValue` on the scalar fields, among those that the kind reaches, that are no pointers. */
export function probePointers(types: Types, kinds: { apiVersion: string; kind: string; type: string }[]): void {
  const keepsZero = new Map<TypeShape, boolean>();
  for (const { apiVersion, kind, type } of kinds) {
    const roundTrip = (leaf: (shape: TypeShape) => Json | undefined) => {
      const object = { ...(sample({ $ref: type }, types, leaf) as JsonObject), apiVersion, kind };
      const args = ['--local', '--filename=-', '--output=json', `--output-version=${apiVersion}`];
      const printed = execFileSync('kubectl-convert', args, { input: JSON.stringify(object), encoding: 'utf8' });
      const leaves = new Map<TypeShape, Json | undefined>();
      collectLeaves((JSON.parse(printed) as { items: Json[] }).items[0], { $ref: type }, types, leaves);
      return leaves;
    };
    const zero = (shape: TypeShape) => (shape.format?.endsWith('time') ? undefined : zeroOf(shape));
    const zeros = roundTrip(zero);
    const absent = roundTrip((shape) => (isWrapped(shape) ? undefined : zero(shape)));
    for (const [field, value] of zeros) {
      // A quantity or an int-or-string is printed even where it is zero, so there it tells that none gives the same.
      const kept = isWrapped(field) ? value !== absent.get(field) : value === zeroOf(field);
      keepsZero.set(field, kept || keepsZero.get(field) === true);
    }
  }
  for (const [field, kept] of keepsZero) if (!kept) field.byValue = true;
}

function isWrapped(shape: TypeShape): boolean {
  return shape.format === 'quantity' || shape['x-kubernetes-int-or-string'] === true;
}

/** An object with every struct, one item in every list, and `leaf` for every scalar. */
function sample(shape: TypeShape, types: Types, leaf: (shape: TypeShape) => Json | undefined): Json | undefined {
  const { type, properties, items } = (shape.$ref && types[shape.$ref]) || shape;
  if (items) return items.$ref ? [sample(items, types, leaf) ?? null] : undefined;
  if (!properties) return type === 'object' ? undefined : leaf(shape);
  const current = Object.entries(properties).filter(([, field]) => !field.until);
  return Object.fromEntries(current.map(([key, field]) => [key, sample(field, types, leaf)]));
}

function collectLeaves(
  value: Json | undefined,
  shape: TypeShape,
  types: Types,
  leaves: Map<TypeShape, Json | undefined>,
): void {
  const { properties, items } = (shape.$ref && types[shape.$ref]) || shape;
  if (items && Array.isArray(value)) collectLeaves(value[0], items, types, leaves);
  if (!properties || !isObject(value)) return;
  for (const [key, field] of Object.entries(properties)) {
    if (field.$ref || field.items) collectLeaves(value[key], field, types, leaves);
    else if (isWrapped(field) || (field.type && field.type !== 'object' && !field.format?.endsWith('time'))) {
      if (!field.until) leaves.set(field, value[key]);
    }
  }
}
