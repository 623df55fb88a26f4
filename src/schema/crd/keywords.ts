// The keywords that constrain one value, without regard to what it holds.
import { openApiFormat } from '../../formats/openapi-formats.js';
import type { Release } from '../../formats/release.js';
import { counted, didYouMean, listOf } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { isObject, sameJson, type Json } from '../../manifest/json.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import type { SchemaFault } from '../kind-schema.js';
import type { Structural } from './structural.js';

const INVALID_VALUE = 'crd/invalid-value';
export const NOT_CHECKED = 'not-checked';

const MOST_CHOICES = 12;
const LONGEST_PATTERN = 200;

export interface Tools {
  release: Release;
  /** Loaded only for a schema that has a pattern. */
  search?: (pattern: string, text: string) => boolean | undefined;
}

export function hasType(value: Json | undefined, schema: Structural): boolean {
  const { type } = schema;
  const either = schema['x-kubernetes-int-or-string'];
  if (!type && !either) return true;
  if (value === null) return schema.nullable === true;
  const isInteger = Number.isInteger(value) && Math.abs(value as number) <= 2 ** 63;
  if (either) return isInteger || typeof value === 'string';
  if (type === 'integer') return isInteger;
  return type === 'array' ? Array.isArray(value) : type === 'object' ? isObject(value) : typeof value === type;
}

/** The first keyword that the value breaks. */
export function brokenKeyword(field: Field, schema: Structural, tools: Tools): SchemaFault | undefined {
  const { value } = field;
  if (schema.enum?.length && !isAmong(value, schema.enum)) return notAmong(field, schema.enum);
  if (typeof value === 'string') return brokenByText(field, value, schema, tools);
  if (typeof value === 'number') {
    const expected = expectedOfNumber(value, schema);
    return expected === undefined ? undefined : invalid(field, `is ${field.shown}, but must be ${expected}`);
  }
  if (Array.isArray(value)) return miscounted(field, value.length, schema.minItems, schema.maxItems, 'item');
  if (!isObject(value) || (schema.minProperties ?? schema.maxProperties) === undefined) return undefined;
  return miscounted(field, Object.keys(value).length, schema.minProperties, schema.maxProperties, 'field');
}

export function invalid({ path }: Field, what: string): SchemaFault {
  return { rule: INVALID_VALUE, path, what };
}

function isAmong(value: Json | undefined, choices: Json[]): boolean {
  return value !== null && (choices.some((choice) => sameJson(choice, value)) || holdsUnknown(value));
}

function notAmong(field: Field, choices: Json[]): SchemaFault {
  const shown = choices.slice(0, MOST_CHOICES).map((choice) => JSON.stringify(choice));
  if (choices.length > MOST_CHOICES) shown.push(`one of ${choices.length - MOST_CHOICES} more`);
  const fault = invalid(field, `is ${field.present ? field.shown : 'null'}, but must be ${listOf(shown, 'or')}`);
  const meant = didYouMean(
    field.string,
    choices.filter((choice) => typeof choice === 'string'),
  );
  if (!meant) return fault;
  const certain = meant.toLowerCase() === field.string.toLowerCase();
  return { ...fault, remedy: `Did you mean "${meant}"?`, ...(certain && { fix: { set: meant } }) };
}

function brokenByText(field: Field, text: string, schema: Structural, tools: Tools): SchemaFault | undefined {
  const { minLength, maxLength, pattern, format } = schema;
  const length = (minLength ?? maxLength) === undefined ? 0 : [...text].length;
  const fault = miscounted(field, length, minLength, maxLength, 'character');
  if (fault) return fault;
  const known = format && (!format.startsWith('k8s') || tools.release.atLeast('1.34')) && openApiFormat(format);
  if (known && !known.test(text)) return invalid(field, `is ${field.shown}, but must be ${known.expects}`);
  const matches = !pattern || tools.search?.(pattern, text);
  if (matches === undefined) {
    return { rule: NOT_CHECKED, path: field.path, what: 'has a pattern that is invalid, or too slow for this value' };
  }
  if (matches) return undefined;
  const wanted = pattern.length > LONGEST_PATTERN ? "its schema's pattern" : pattern;
  return invalid(field, `is ${field.shown}, but must match ${wanted}`);
}

function expectedOfNumber(value: number, schema: Structural): string | undefined {
  // The server cuts the fraction off a bound when it compares a whole number with it.
  const bound = (limit?: number) => (limit !== undefined && Number.isInteger(value) ? Math.trunc(limit) : limit);
  const [least = -Infinity, most = Infinity, factor] = [schema.minimum, schema.maximum, schema.multipleOf].map(bound);
  if (value < least || (value === least && schema.exclusiveMinimum)) {
    return `${schema.exclusiveMinimum ? 'more than' : 'at least'} ${least}`;
  }
  if (value > most || (value === most && schema.exclusiveMaximum)) {
    return `${schema.exclusiveMaximum ? 'less than' : 'at most'} ${most}`;
  }
  if (factor === undefined || isMultiple(value, factor)) return undefined;
  return factor > 0
    ? `a multiple of ${factor}`
    : `a fraction, as no whole number passes multipleOf: ${schema.multipleOf}`;
}

function isMultiple(value: number, factor: number): boolean {
  if (factor <= 0) return false;
  if (Number.isInteger(value)) return value % factor === 0;
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  return Number.isInteger(times) || (times >= 1 && (times % 1) / (times + Math.trunc(times)) < 1e-9);
}

function miscounted(field: Field, count: number, least = 0, most = Infinity, noun = ''): SchemaFault | undefined {
  if (count >= least && count <= most) return undefined;
  const expected = count < least ? `must have at least ${least}` : `may have at most ${most}`;
  return invalid(field, `has ${counted(count, noun)}, but ${expected}`);
}
