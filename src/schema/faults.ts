// Puts ajv's errors about the structure of a value into words.
import type { ErrorObject } from 'ajv';
import type { Releases, System } from '../formats/release.js';
import { didYouMean } from '../formats/wording.js';
import { formatPath, type Field } from '../manifest/field.js';
import { fieldAt } from '../manifest/pointer.js';
import { isUnknown } from '../manifest/unknown.js';
import type { KindSchema, SchemaFault } from './kind-schema.js';
import { homeOf } from './misplaced.js';
import { shapeAt, type Shape } from './shape.js';
import type { TypeShape } from './type-shape.js';

export const UNKNOWN_FIELD = 'kubernetes/unknown-field';
export const WRONG_TYPE = 'kubernetes/wrong-type';
export const WRONG_FORMAT = 'kubernetes/wrong-format';
export const TRUNCATED_NUMBER = 'kubernetes/truncated-number';

const TYPES: Record<string, string> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
};

const FORMATS: Record<string, string> = {
  byte: 'base64, with its padding',
  'date-time': 'a time such as "2025-01-31T12:00:00Z"',
  'micro-time': 'a time with microseconds, such as "2025-01-31T12:00:00.000000Z"',
  duration: 'a duration such as "90s" or "1h30m"',
  quantity: 'a quantity such as 2, "500m" or "1Gi"',
};

/** `value` is what was validated, and `shape` is its shape. */
export function faultsOf(
  errors: readonly ErrorObject[],
  value: Field,
  shape: Shape,
  releases: Releases,
): SchemaFault[] {
  const faults = new Map<string, SchemaFault>();
  for (const { keyword, instancePath, params } of errors) {
    const named = fieldAt(value, instancePath);
    const field = keyword === 'additionalProperties' ? named.get(String(params.additionalProperty)) : named;
    const place = formatPath(field.path);
    const own = shapeAt(shape, field.path.slice(value.path.length)) ?? {};
    if (keyword === 'additionalProperties') {
      if (!isUnknown(field.key)) faults.set(place, unknownField(field, shape, value.path.length));
    } else if (keyword === 'lifetime') {
      faults.set(place, outOfRelease(field, own, params.system as System, releases));
    } else if (!field.unknown && !faults.has(place)) {
      faults.set(place, keyword === 'type' ? wrongType(field, own) : wrongFormat(field, own));
    }
  }
  return [...faults.values()];
}

/** `root` is the shape of the value that lies `depth` keys into the field's path. */
export function unknownField(field: Field, root: Shape, depth = 0): SchemaFault {
  const { name, path } = field;
  const fault = { rule: UNKNOWN_FIELD, path, what: 'is not a known field' };
  const siblings = shapeAt(root, path.slice(depth, -1))?.properties ?? {};

  const meant = didYouMean(name, Object.keys(siblings));
  const free = meant !== undefined && field.parent?.get(meant).value === undefined;
  const renamed = meant && { ...fault, remedy: `Did you mean "${meant}"?`, ...(free && { fix: { rename: meant } }) };
  if (renamed && meant.toLowerCase() === name.toLowerCase()) return renamed;

  const home = homeOf(field, root, depth);
  if (!home) return renamed || fault;
  // With two readings no edit is certain, so there is no fix.
  return { ...fault, remedy: `It belongs ${home}.${meant ? ` Or did you mean "${meant}"?` : ''}` };
}

export function wrongType(field: Field, shape: Shape): SchemaFault {
  const { value, path } = field;
  const either = shape['x-kubernetes-int-or-string'];
  const expected = either
    ? 'a whole number or a string'
    : ((shape.format === 'quantity' ? FORMATS.quantity : TYPES[shape.type ?? '']) ?? 'of another type');
  const fault = { rule: WRONG_TYPE, path, what: `is ${describeValue(field)}, but must be ${expected}` };
  if (shape.type === 'string' && !shape.format && !either && typeof value !== 'object') {
    return { ...fault, remedy: 'Put it in quotes, so that YAML reads it as text.', fix: { quote: true } };
  }
  const unquoted = typeof value === 'string' && !field.secret ? unquote(value, shape) : undefined;
  if (unquoted !== undefined) return { ...fault, remedy: 'Remove the quotes.', fix: { set: unquoted } };
  if (shape.type === 'array') return { ...fault, remedy: 'Write it as a list, with "- " before each item.' };
  return fault;
}

function describeValue(field: Field): string {
  const { value } = field;
  if (value === null) return 'null';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return field.secret ? `a ${typeof value}` : `the ${typeof value} ${field.shown}`;
}

function unquote(text: string, { type }: Shape): number | boolean | undefined {
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  // With a leading zero YAML would read it as octal, which may or may not be meant.
  if ((type === 'integer' || type === 'number') && /^-?(0|[1-9]\d{0,8})$/.test(text)) return Number(text);
  return undefined;
}

function wrongFormat(field: Field, shape: Shape): SchemaFault {
  const bits = shape.format === 'int64' || (!shape.format && shape.type === 'integer') ? 64 : 32;
  const expected = typeof field.value === 'number' ? `a number that fits in ${bits} bits` : FORMATS[shape.format ?? ''];
  const what = field.secret ? `must be ${expected}` : `is ${field.shown}, but must be ${expected}`;
  const fault = { rule: WRONG_FORMAT, path: field.path, what };
  if (field.secret && shape.format === 'byte') {
    return { ...fault, remedy: 'Encode the value, or move it to stringData, which takes plain text.' };
  }
  return fault;
}

export function outOfRelease(
  { path }: Field,
  { since, until }: TypeShape,
  system: System,
  releases: Releases,
): SchemaFault {
  const release = releases[system];
  const reason = since && !release.atLeast(since) ? `it came with ${since}` : `${until} was the last to have it`;
  return {
    rule: UNKNOWN_FIELD,
    path,
    what: `is not a field in release ${String(release)}: ${reason}`,
    remedy: `Remove it, or set versions.${system} to the release that the cluster runs.`,
  };
}

/** For a release that may be newer than the schema: an unknown field there depends on `doubt`, and so is a warning. */
export function allowingNewFields(schema: KindSchema, doubt: string | undefined): KindSchema {
  if (doubt === undefined) return schema;
  const soften = (fault: SchemaFault) => (fault.rule === UNKNOWN_FIELD ? { ...fault, dependsOn: doubt } : fault);
  return { ...schema, checkWritten: (written) => schema.checkWritten(written).map(soften) };
}
