import { Field } from '../../manifest/field.js';
import { getOwn, isObject, sameJson, type Json } from '../../manifest/json.js';
import { isUnknown } from '../../manifest/unknown.js';
import { identityOf, memberOf, type Structural } from './structural.js';

/** A value, its schema, and the value that the live object has in its place. */
export class Place extends Field {
  private oldItems?: Map<string | undefined, Json>;
  private same?: boolean;

  constructor(
    value: Json | undefined,
    readonly schema: Structural,
    /** Undefined on a create, for a new member, and in a list that has no keys. */
    readonly old: Json | undefined,
    override readonly parent?: Place,
    key?: string | number,
  ) {
    super(value, parent, key);
  }

  member(key: string): Place {
    const { value, old } = this;
    const schema = memberOf(this.schema, key);
    const before = schema && isObject(old) ? getOwn(old, key) : undefined;
    return new Place(isObject(value) ? getOwn(value, key) : undefined, schema ?? {}, before, this, key);
  }

  item(index: number): Place {
    const { value, old, schema } = this;
    const item = Array.isArray(value) ? value[index] : undefined;
    if (this.isKeyed && Array.isArray(old)) {
      this.oldItems ??= new Map(old.toReversed().map((before) => [identityOf(before, schema), before]));
    }
    return new Place(item, schema.items ?? {}, this.oldItems?.get(identityOf(item, schema)), this, index);
  }

  /** Whether the update leaves this value, or one that holds it, as it is. The server then overlooks its faults. */
  get untouched(): boolean {
    return this.unchanged || (this.parent?.untouched ?? false);
  }

  private get isKeyed(): boolean {
    return this.schema['x-kubernetes-list-type'] === 'map';
  }

  private get unchanged(): boolean {
    return (this.same ??= this.compare());
  }

  private compare(): boolean {
    const { value, old } = this;
    if (old === undefined) return false;
    if (isUnknown(value) || isUnknown(old)) return true;
    if (isObject(value) && isObject(old)) {
      const keys = Object.keys(value);
      return keys.length === Object.keys(old).length && keys.every((key) => this.member(key).unchanged);
    }
    if (!this.isKeyed || !Array.isArray(value) || !Array.isArray(old)) return sameJson(value, old);
    return value.length === old.length && value.every((_, index) => this.item(index).unchanged);
  }
}
