import { parseLooseDuration, parseTimestamp } from '../../formats/time.js';
import { getOwn, isObject, type Json, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown, isUnknown } from '../../manifest/unknown.js';
import { identityOf, memberOf, type Structural } from '../crd/structural.js';
import { fail, UnknownValue } from './errors.js';
import { unescaped, visible } from './schema-types.js';
import { duration, Mapping, Tagged, timestamp, unordered, type Value } from './values.js';

const URL_BASE64 = /^[\w-]*={0,2}$/;

/** A manifest's value as a rule sees it. With no schema, it is read as an admission policy reads it. */
export function fromJson(json: Json | undefined, schema?: Structural): Value {
  if (json === null || json === undefined) return null;
  if (typeof json === 'string') return fromText(json, schema?.type === 'string' ? schema.format : undefined);
  if (typeof json === 'number') return Number.isInteger(json) && schema?.type !== 'number' ? BigInt(json) : json;
  if (Array.isArray(json)) return fromList(json, schema);
  return isObject(json) ? new ObjectView(json, schema && visible(schema)) : json;
}

function fromText(text: string, format: string | undefined): Value {
  if (isUnknown(text)) throw new UnknownValue();
  const invalid = () => fail(`a value is not in the format ${format}`);
  switch (format) {
    case 'duration':
      return duration(parseLooseDuration(text) ?? invalid());
    case 'date':
      return timestamp(parseTimestamp(`${text}T00:00:00Z`) ?? invalid());
    case 'date-time':
      return timestamp(parseTimestamp(text) ?? invalid());
    case 'byte':
      // The server decodes it with the alphabet for URLs, though the schema asks for the standard one.
      return URL_BASE64.test(text) && text.length % 4 === 0 ? Buffer.from(text, 'base64url') : invalid();
    default:
      return text;
  }
}

function fromList(json: Json[], schema: Structural | undefined): Value[] {
  const list = json.map((item) => fromJson(item, schema?.items));
  if (schema && identityOf(null, schema) !== undefined) {
    unordered.set(list, (item) => {
      if (!(item instanceof ObjectView)) return item instanceof Tagged ? item.identity : item;
      const keys = schema['x-kubernetes-list-map-keys']?.map((key) => getOwn(item.json, key) ?? null);
      if (holdsUnknown(keys ?? item.json)) throw new UnknownValue();
      return identityOf(item.json, schema);
    });
  }
  return list;
}

/** Converts a member only when a rule reads it. */
class ObjectView extends Mapping {
  constructor(
    readonly json: JsonObject,
    private readonly schema: Structural | undefined,
  ) {
    super();
  }

  get size(): number {
    return this.names().length;
  }

  get hidden(): JsonObject {
    return Object.fromEntries(Object.entries(this.json).filter(([name]) => !this.shows(name)));
  }

  keys(): Value[] {
    return this.names().filter((name) => this.shows(name));
  }

  get(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    const { schema } = this;
    const name = schema?.properties && !Object.hasOwn(this.json, key) ? unescaped(key) : key;
    const value = getOwn(this.json, name);
    if (value === undefined) return void this.names();
    if ((value === null && schema?.properties) || !this.shows(name)) return undefined;
    return fromJson(value, schema && memberOf(schema, name));
  }

  private names(): string[] {
    const names = Object.keys(this.json).filter((name) => this.json[name] !== undefined);
    if (names.some(isUnknown)) throw new UnknownValue();
    return names;
  }

  private shows(name: string): boolean {
    if (!this.schema) return true;
    const member = memberOf(this.schema, name);
    return member !== undefined && (member.type !== undefined || member['x-kubernetes-int-or-string'] === true);
  }
}
