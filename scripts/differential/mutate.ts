import { Field, formatPath } from '../../src/manifest/field.js';
import { clone, isObject, type Json, type JsonObject } from '../../src/manifest/json.js';
import type { PublishedShape } from '../schemas/survey.js';
import type { Random } from './random.js';
import type { Values } from './values.js';

export interface Mutant {
  object: JsonObject;
  /** What was done, as in `drop spec.selector`. */
  steps: string[];
}

interface Tools {
  values: Values;
  random: Random;
  shapeOf: (field: Field) => PublishedShape | undefined;
}

interface Mutation {
  name: string;
  weight: number;
  appliesTo(field: Field): boolean;
  /** Gives the field to set and its new value, or undefined to remove it. */
  change(field: Field, tools: Tools): [Field, Json | undefined];
}

const always = (field: Field) => field.parent !== undefined;
const isScalar = (field: Field) => typeof field.value !== 'object';
const isList = (field: Field) => field.items.length > 0;
const isMap = (field: Field) => isObject(field.value);
const itemsOf = (field: Field) => field.value as Json[];

const MUTATIONS: readonly Mutation[] = [
  { name: 'drop', weight: 14, appliesTo: always, change: (field) => [field, undefined] },
  { name: 'null', weight: 3, appliesTo: always, change: (field) => [field, null] },
  { name: 'empty', weight: 8, appliesTo: always, change: (field) => [field, emptied(field.value)] },
  {
    name: 'retype',
    weight: 2,
    appliesTo: always,
    change: (field, { random }) => [field, random.pick([1, 1.5, true, '1', [field.value ?? null]])],
  },
  {
    name: 'cross a bound',
    weight: 22,
    appliesTo: isScalar,
    change: (field, { values, random, shapeOf }) => [field, values.odd(field.value, shapeOf(field), random)],
  },
  {
    name: 'other value',
    weight: 16,
    appliesTo: always,
    change: (field, { values, random, shapeOf }) => [field, values.plausible(field, shapeOf(field), random)],
  },
  {
    name: 'add',
    weight: 24,
    appliesTo: (field) => isMap(field) || Array.isArray(field.value),
    change(holder, { values, random, shapeOf }) {
      const names = Object.keys(shapeOf(holder)?.properties ?? {}).filter((name) => !holder.get(name).present);
      const key = isMap(holder) ? (random.pick(names) ?? 'example.com/thing') : holder.items.length;
      const field = holder.get(key);
      const value = values.plausible(field, shapeOf(field), random);
      return [
        field,
        typeof value !== 'object' && random.chance(0.3) ? values.odd(value, shapeOf(field), random) : value,
      ];
    },
  },
  {
    name: 'duplicate',
    weight: 4,
    appliesTo: isList,
    change: (list, { random }) => [list.get(list.items.length), clone(random.pick(itemsOf(list)))],
  },
  {
    name: 'reorder',
    weight: 2,
    appliesTo: (field) => field.items.length > 1,
    change: (list) => [list, itemsOf(list).toReversed()],
  },
  {
    name: 'other key',
    weight: 5,
    appliesTo: (field) => always(field) && field.entries.length > 0 && field.entries.every(isScalar),
    change(map, { values, random }) {
      const { name, value } = random.pick(map.entries);
      const others = Object.entries(map.value as JsonObject).filter(([key]) => key !== name);
      return [map, Object.fromEntries([...others, [values.odd(name, undefined, random), value]]) as JsonObject];
    },
  },
];

/** They say which object it is, or are the server's to write. */
const LEFT_ALONE = /^(apiVersion|kind|status|metadata(\.(namespace|resourceVersion|uid|generateName))?)$/;

export function allFields(field: Field): Field[] {
  return [field, ...[...field.items, ...field.entries].flatMap(allFields)];
}

/** Makes one change, and now and then two. */
export function mutate(seed: JsonObject, shape: PublishedShape | undefined, values: Values, random: Random): Mutant {
  const mutant: Mutant = { object: clone(seed), steps: [] };
  const tools = { values, random, shapeOf: (field: Field) => values.shapeOf(field, shape) };
  const count = random.chance(0.2) ? 2 : 1;
  while (mutant.steps.length < count) {
    const mutation = random.pickWeighted(MUTATIONS, ({ weight }) => weight);
    const target = random.pick(allFields(new Field(mutant.object)).filter((field) => mutation.appliesTo(field)));
    if (!target) continue;
    const [field, value] = mutation.change(target, tools);
    const path = formatPath(field.path);
    if (
      LEFT_ALONE.test(path) ||
      (path === 'metadata.name' && (typeof value !== 'string' || !/^[^/%]*\w[^/%]*$/.test(value)))
    )
      continue;
    if (JSON.stringify(value) === JSON.stringify(field.value)) continue;
    set(field, value);
    mutant.steps.push(`${mutation.name} ${path}${value === undefined ? '' : ` = ${new Field(value).shown}`}`);
  }
  return mutant;
}

function emptied(value: Json | undefined): Json {
  if (typeof value === 'object') return Array.isArray(value) ? [] : {};
  return typeof value === 'string' ? '' : typeof value === 'number' ? 0 : false;
}

function set({ parent, key }: Field, value: Json | undefined): void {
  const holder = parent?.value;
  if (Array.isArray(holder)) holder.splice(Number(key), 1, ...(value === undefined ? [] : [value]));
  else if (isObject(holder) && value !== undefined) holder[key] = value;
  else if (isObject(holder)) delete holder[key];
}
