import { EVENT_ID, getScalarValue, SCALAR_STYLE, type AliasEvent, type Event, type ScalarEvent } from 'js-yaml';
import { tooDeep, type Parsed } from './events.js';
import type { FieldPath } from './field.js';
import { clone, isObject, setOwn, type Json, type JsonObject, type Scalar } from './json.js';
import { LIMITS } from './limits.js';
import { resolvePlain } from './scalar.js';
import { YamlError } from './yaml-error.js';

/** Where one member of a map or list is written. */
export interface Mark {
  key?: Event;
  value: Event;
}
export type Marks = Map<Json[] | JsonObject, Map<string | number, Mark>>;

const ANCHOR_NAME = /^[\w-]+$/;
const TYPED_TAGS: Record<string, string> = {
  '!!int': 'number',
  '!!float': 'number',
  '!!bool': 'boolean',
  '!!null': 'object',
};
const SIZE_OF_A_VALUE = 16;

/** Builds the value of one document from its events, as kubectl turns YAML into JSON. */
export class Constructor {
  readonly duplicateKeys: FieldPath[] = [];
  private readonly events: Event[];
  private readonly text: string;
  private readonly path: (string | number)[] = [];
  private anchors?: Map<string, Json>;
  private next = 1;

  /** `budget` is shared by the documents of a file. `marks`, if given, is filled in. */
  constructor(
    { events, text }: Parsed,
    private readonly budget: { aliasExpansion: number },
    private readonly marks?: Marks,
  ) {
    this.events = events;
    this.text = text;
  }

  document(): Json {
    return this.events.length === 0 ? null : this.value(this.take());
  }

  private take(): Event {
    return this.events[this.next++] ?? { type: EVENT_ID.POP };
  }

  private value(event: Event): Json {
    if (event.type === EVENT_ID.ALIAS) return this.alias(event);
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return null;
    const value =
      event.type === EVENT_ID.SCALAR ? this.scalar(event) : event.type === EVENT_ID.MAPPING ? this.map() : this.list();
    if (event.anchorStart >= 0) {
      const name = this.text.slice(event.anchorStart, event.anchorEnd);
      if (!ANCHOR_NAME.test(name))
        throw new YamlError('an anchor may hold only letters, digits, "-" and "_"', event.anchorStart);
      (this.anchors ??= new Map()).set(name, value);
    }
    return value;
  }

  private scalar(event: ScalarEvent): Scalar {
    const text = getScalarValue(this.text, event);
    const value =
      event.tagStart >= 0 ? this.tagged(text, event) : event.style === SCALAR_STYLE.PLAIN ? resolvePlain(text) : text;
    if (Number.isNaN(value))
      throw new YamlError('an infinite or undefined number cannot be sent as JSON', event.valueStart);
    return value;
  }

  private tagged(text: string, event: ScalarEvent): Scalar {
    const tag = this.text.slice(event.tagStart, event.tagEnd);
    if (tag === '!!binary') return Buffer.from(text, 'base64').toString();
    const type = TYPED_TAGS[tag];
    if (!type) return text;
    const value = resolvePlain(text);
    if (typeof value !== type) throw new YamlError(`a value does not fit its tag ${tag}`, event.tagStart);
    return value;
  }

  private list(): Json[] {
    const list: Json[] = [];
    for (let event = this.take(); event.type !== EVENT_ID.POP; event = this.take()) {
      if (this.marks) this.mark(list, list.length, { value: event });
      list.push(this.member(list.length, event));
    }
    return list;
  }

  private map(): JsonObject {
    const map: JsonObject = {};
    let merged: Set<string> | undefined;
    for (let keyEvent = this.take(); keyEvent.type !== EVENT_ID.POP; keyEvent = this.take()) {
      const key = this.key(keyEvent);
      const event = this.take();
      if (key === '<<' && keyEvent.type === EVENT_ID.SCALAR && keyEvent.style === SCALAR_STYLE.PLAIN) {
        this.merge(map, this.value(event), (merged ??= new Set()), keyEvent.valueStart);
        continue;
      }
      if (Object.hasOwn(map, key) && !merged?.delete(key)) this.duplicateKeys.push([...this.path, key]);
      if (this.marks) this.mark(map, key, { key: keyEvent, value: event });
      setOwn(map, key, this.member(key, event));
    }
    return map;
  }

  private member(key: string | number, event: Event): Json {
    if (event.type === EVENT_ID.SCALAR) return this.value(event);
    this.path.push(key);
    const value = this.value(event);
    this.path.pop();
    return value;
  }

  private key(event: Event): string {
    const key = this.value(event);
    if (typeof key !== 'object') return String(key);
    const reason = key === null ? 'a key is null' : 'a map or list stands as a key, as in an unrendered {{ template }}';
    throw new YamlError(reason, offsetOf(event));
  }

  /** Unlike in the standard, a merge overrides the keys written before it. Of several maps, the first wins. */
  private merge(map: JsonObject, value: Json, merged: Set<string>, offset: number): void {
    for (const source of Array.isArray(value) ? value.toReversed() : [value]) {
      if (!isObject(source)) throw new YamlError('"<<" needs a map or a list of maps', offset);
      for (const key of Object.keys(source)) {
        setOwn(map, key, source[key]);
        merged.add(key);
        const mark = this.marks?.get(source)?.get(key);
        if (mark) this.mark(map, key, mark);
      }
    }
  }

  private alias(event: AliasEvent): Json {
    const value = this.anchors?.get(this.text.slice(event.anchorStart, event.anchorEnd));
    if (value === undefined) {
      const reason = 'an alias names no finished anchor in this document (a value that starts with "*" needs quotes)';
      throw new YamlError(reason, offsetOf(event));
    }
    this.spend(value, this.path.length, offsetOf(event));
    // Marks are kept by identity, so that a field under an alias is located at its anchor.
    return this.marks ? value : clone(value);
  }

  private spend(value: Json | undefined, depth: number, offset: number): void {
    if (depth > LIMITS.nesting) throw tooDeep(offset);
    this.budget.aliasExpansion -= SIZE_OF_A_VALUE + (typeof value === 'string' ? value.length : 0);
    if (this.budget.aliasExpansion < 0) {
      throw new YamlError(`aliases expand to more than ${LIMITS.aliasExpansion / 2 ** 20} MiB`, offset, true);
    }
    if (typeof value === 'object' && value)
      for (const item of Object.values(value)) this.spend(item, depth + 1, offset);
  }

  private mark(parent: Json[] | JsonObject, key: string | number, mark: Mark): void {
    const members = this.marks?.get(parent) ?? new Map<string | number, Mark>();
    this.marks?.set(parent, members.set(key, mark));
  }
}

/** Where a node starts, quotes included. Negative for a value that is left blank. */
export function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart - (isQuoted(event) ? 1 : 0);
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  return 'start' in event ? event.start : -1;
}

export function isQuoted({ style }: ScalarEvent): boolean {
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
}
