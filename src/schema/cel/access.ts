// Reading a field, a key or an item: `a.b`, `a.?b`, `a[b]`, `a[?b]` and `has(a.b)`.
import { didYouMean } from '../../formats/wording.js';
import { getOwn } from '../../manifest/json.js';
import type { Structural } from '../crd/structural.js';
import { CompileError, fail } from './errors.js';
import { expectType, sizeAt, type Node } from './node.js';
import { elementsOf, typeOf, unescaped } from './schema-types.js';
import { BOOL, describeType, DYN, INT, isDynamic, parameterOf, typeNamed, type Type } from './types.js';
import { Mapping, numberOf, Optional, typeNameOf, type Value } from './values.js';

interface Member {
  type: Type;
  schema?: Structural;
}

export const READS_NULL = 'null has no members';

export function select(holder: Node, name: string, optional: boolean): Node {
  const key = { type: DYN, run: () => name, cost: 0, size: 0 };
  const node = access(holder, key, fieldOf(holder, name), optional, `the field ${name} is not set`);
  return isDynamic(holder.type) ? { ...node, cost: holder.cost } : node;
}

export function index(holder: Node, key: Node, optional: boolean): Node {
  const type = contentOf(holder.type);
  if (type.name === 'list') expectType(key, INT, 'the index of a list');
  else if (type.name === 'map') expectType(key, parameterOf(type), 'the key of this map');
  else if (!isDynamic(type)) throw new CompileError(`a value of type ${describeType(type)} cannot be indexed`);
  const member = { type: type.parameters.at(-1) ?? DYN, schema: holder.schema && elementsOf(holder.schema) };
  return access(holder, key, member, optional, 'a key or an index is not there');
}

export function has(holder: Node, name: string): Node {
  fieldOf(holder, name);
  return {
    type: BOOL,
    cost: holder.cost,
    size: 1,
    run(frame) {
      const held = holder.run(frame);
      const value = held instanceof Optional ? held.value : held;
      return value instanceof Mapping && value.get(name) !== undefined;
    },
  };
}

function access(holder: Node, key: Node, member: Member, optional: boolean, absent: string): Node {
  const wraps = optional || holder.type.name === 'optional';
  const schema = wraps ? undefined : member.schema;
  return {
    type: wraps ? typeNamed('optional', member.type) : member.type,
    schema,
    cost: holder.cost + key.cost + 1,
    size: sizeAt(schema),
    run(frame) {
      const held = holder.run(frame);
      if (held instanceof Optional) {
        return new Optional(held.value === undefined ? undefined : lookUp(held.value, key.run(frame), true));
      }
      const found = lookUp(held, key.run(frame), optional);
      if (Array.isArray(found)) frame.spend(found.length / 10);
      return optional ? new Optional(found) : found === undefined ? fail(absent) : found;
    },
  };
}

function lookUp(holder: Value, key: Value, optional: boolean): Value | undefined {
  if (holder instanceof Mapping) return holder.get(key);
  if (Array.isArray(holder)) return holder[Number(numberOf(key))];
  if (optional) return undefined;
  return fail(holder === null ? READS_NULL : `a value of type ${typeNameOf(holder)} has no members`);
}

function fieldOf(holder: Node, name: string): Member {
  const type = contentOf(holder.type);
  if (isDynamic(type)) return { type: DYN };
  if (type.name === 'map') return { type: parameterOf(type, 1) };
  if (!type.schema) throw new CompileError(`a value of type ${describeType(type)} has no field ${name}`);
  const { properties = {} } = type.schema;
  const schema = getOwn(properties, unescaped(name));
  const found = schema && typeOf(schema);
  if (found) return { type: found, schema: holder.schema && schema };
  if (schema) throw new CompileError(`the field ${name} has no type, so rules cannot read it`);
  const meant = didYouMean(name, Object.keys(properties));
  throw new CompileError(`the schema has no field ${name}${meant ? ` (did you mean ${meant}?)` : ''}`);
}

function contentOf(type: Type): Type {
  return type.name === 'optional' ? parameterOf(type) : type;
}
