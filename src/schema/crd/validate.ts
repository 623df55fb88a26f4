// Walks a value beside its schema. For one object that is many times quicker than compiling the schema with ajv, and
// it follows the live object along, which ratcheting and transition rules need.
import { listOf } from '../../formats/wording.js';
import { getOwn, isObject, type JsonObject } from '../../manifest/json.js';
import { isUnknown, mentionsUnknown } from '../../manifest/unknown.js';
import { UNKNOWN_FIELD, WRONG_TYPE, wrongType } from '../faults.js';
import type { SchemaFault } from '../kind-schema.js';
import { brokenKeyword, hasType, invalid, NOT_CHECKED, type Tools } from './keywords.js';
import type { Place } from './place.js';
import { identityOf, memberOf, type Structural } from './structural.js';

export const REQUIRED_FIELD = 'crd/required-field';
const DUPLICATE_ITEM = 'crd/duplicate-item';

/** Turns a fault into a warning if the server overlooks it in an unchanged value, as it does from 1.30. */
export function ratcheted(fault: SchemaFault, place: Place, { release }: Tools): SchemaFault {
  if (!place.untouched || !release.atLeast('1.30')) return fault;
  return { ...fault, dependsOn: 'whether the live object holds the same value, as an unchanged one passes' };
}

export class Validator {
  readonly faults: SchemaFault[] = [];
  readonly duplicates: SchemaFault[] = [];
  /** The values that have `x-kubernetes-validations`. */
  readonly ruled: Place[] = [];
  /** Whether the outcome might be another if we knew every value. */
  private unsure = false;

  constructor(private readonly tools: Tools) {}

  /** Faults that are certain. */
  get errors(): SchemaFault[] {
    return this.faults.filter(({ rule, dependsOn }) => !dependsOn && rule !== NOT_CHECKED);
  }

  /** `schema` differs from the place's own inside `allOf`, `anyOf`, `oneOf` and `not`. */
  visit(place: Place, schema: Structural = place.schema): this {
    const { value } = place;
    if (isUnknown(value)) {
      this.unsure = true;
    } else if (!hasType(value, schema)) {
      this.add(place, value === null && typeof place.key === 'string' ? leftNull(place) : wrongType(place, schema));
    } else {
      this.add(place, brokenKeyword(place, schema, this.tools));
      if (value === null) return this;
      if (schema['x-kubernetes-validations']) this.ruled.push(place);
      if (Array.isArray(value)) this.visitItems(place, value.length, schema);
      else if (isObject(value)) this.visitMembers(place, value, schema);
      this.visitAlternatives(place, schema);
    }
    return this;
  }

  private add(place: Place, fault: SchemaFault | undefined): void {
    if (fault) this.faults.push(ratcheted(fault, place, this.tools));
    this.unsure ||= fault?.rule === NOT_CHECKED;
  }

  private visitItems(place: Place, length: number, schema: Structural): void {
    const seen = new Map<string, number>();
    for (let index = 0; index < length; index++) {
      const item = place.item(index);
      if (schema.items) this.visit(item, schema.items);
      const identity = identityOf(item.value, schema);
      if (identity === undefined || mentionsUnknown(identity)) continue;
      const first = seen.get(identity);
      if (first === undefined) seen.set(identity, index);
      else this.duplicates.push(duplicate(item, first, schema));
    }
  }

  private visitMembers(place: Place, value: JsonObject, schema: Structural): void {
    let unknownKey = false;
    for (const key in value) {
      const member = memberOf(schema, key);
      if (isUnknown(key)) unknownKey = this.unsure = true;
      else if (member && value[key] !== undefined) this.visit(place.member(key), member);
      else if (!member && schema.additionalProperties === false) {
        this.add(place, { rule: UNKNOWN_FIELD, path: [...place.path, key], what: 'is not a known field' });
      }
    }
    for (const key of unknownKey ? [] : (schema.required ?? [])) {
      if (getOwn(value, key) !== undefined) continue;
      this.add(place, { rule: REQUIRED_FIELD, path: [...place.path, key], what: 'is required' });
    }
  }

  private visitAlternatives(place: Place, { allOf, anyOf, oneOf, not }: Structural): void {
    for (const part of allOf ?? []) this.visit(place, part);
    if (anyOf?.length && this.matching(place, anyOf).possible === 0)
      this.add(place, mismatch(place, anyOf, 'at least one'));
    if (oneOf?.length) {
      const { certain, possible } = this.matching(place, oneOf);
      if (certain > 1 || possible === 0) this.add(place, mismatch(place, oneOf, 'exactly one'));
    }
    if (not && this.matching(place, [not]).certain > 0) {
      const fields = requiredBy(not);
      this.add(place, invalid(place, fields ? `must not have ${fields}` : 'has a form that its schema rules out'));
    }
  }

  private matching(place: Place, alternatives: Structural[]): { certain: number; possible: number } {
    const passed = alternatives
      .map((one) => new Validator(this.tools).visit(place, one))
      .filter(({ errors }) => errors.length === 0);
    const certain = passed.filter(({ unsure }) => !unsure).length;
    this.unsure ||= certain < passed.length;
    return { certain, possible: passed.length };
  }
}

/** Every other way of applying has dropped such a member by now. */
function leftNull({ path }: Place): SchemaFault {
  const what = 'is left empty, which server-side apply turns into a null that the schema does not allow';
  return { rule: WRONG_TYPE, path, what, remedy: 'Remove the field, or give it a value.' };
}

function duplicate(item: Place, first: number, list: Structural): SchemaFault {
  const keys = list['x-kubernetes-list-map-keys'] ?? [];
  const [key] = keys;
  if (key === undefined)
    return { rule: DUPLICATE_ITEM, path: item.path, what: `repeats item ${first}, but the list is a set` };
  const what = `is ${item.get(key).shown} as in item ${first}, but the items must differ in ${listOf(keys, 'or')}`;
  return { rule: DUPLICATE_ITEM, path: item.get(key).path, what };
}

function mismatch(place: Place, alternatives: Structural[], howMany: string): SchemaFault {
  // A choice among optional fields is written as one that needs each of them, and one that has none.
  const choices = alternatives.filter(({ not }) => !not).map(requiredBy);
  if (choices.length > 0 && choices.every((choice) => choice !== undefined)) {
    const amount = choices.length < alternatives.length ? 'at most one' : howMany;
    return invalid(place, `must have ${amount} of ${listOf(choices, 'or')}`);
  }
  const subject = typeof place.value === 'object' ? '' : `is ${place.shown}, but `;
  return invalid(place, `${subject}must match ${howMany} of the ${alternatives.length} forms that its schema allows`);
}

/** The fields of an alternative that asks for nothing else. */
function requiredBy(schema: Structural): string | undefined {
  return schema.required && Object.keys(schema).length === 1 ? schema.required.join(' with ') : undefined;
}
