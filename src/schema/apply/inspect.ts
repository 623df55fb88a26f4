// One pass over a manifest, for all that a way of applying refuses whatever the cluster holds.
import { Field } from '../../manifest/field.js';
import { isObject, type Json, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import type { Delivery } from '../../sources/scope.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { childShape, type Shape } from '../shape.js';
import { duplicateKey, managedFields, noListKey, tooLargeToRecord } from './faults.js';
import { isKeyed, keyValues } from './server-side.js';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const ANNOTATIONS_LIMIT = 256 * 1024;
/** No character takes more than six bytes of JSON, and an annotation counts twice. */
const SURELY_FITS = ANNOTATIONS_LIMIT / 12;

export interface Inspection {
  faults: Record<NonNullable<Delivery['mode']>, SchemaFault[]>;
  /** There is a null that the server reads differently from a member left out. */
  nullsMatter: boolean;
}

export function inspect(written: JsonObject, { shape, custom }: KindSchema): Inspection {
  const found: Inspection = { faults: { 'client-side': [], 'server-side': [], replace: [] }, nullsMatter: false };
  const root = new Field(written);
  const path: (string | number)[] = [];
  let characters = 0;

  const visit = (value: Json | undefined, shape: Shape | undefined): void => {
    characters += typeof value === 'string' ? value.length + 1 : 4;
    if (Array.isArray(value)) {
      if (isKeyed(shape) && !hasSoundKeys(value, shape))
        found.faults['server-side'].push(...keyFaults(root.at(path), shape));
      for (let index = 0; index < value.length; index++) descend(index, value[index], shape?.items);
    } else if (isObject(value)) {
      for (const key in value) {
        characters += key.length;
        if (value[key] === null && (custom || !shape?.properties)) found.nullsMatter = true;
        descend(key, value[key], typeof value[key] === 'object' ? childShape(shape, key) : undefined);
      }
    }
  };
  const descend = (key: string | number, value: Json | undefined, shape: Shape | undefined) => {
    path.push(key);
    visit(value, shape);
    path.pop();
  };
  visit(written, shape);

  const managed = root.get('metadata').get('managedFields');
  if (managed.present) found.faults['server-side'].push(managedFields(managed));
  if (characters > SURELY_FITS) {
    const size = sizeWithRecord(written);
    if (size > ANNOTATIONS_LIMIT) found.faults['client-side'].push(tooLargeToRecord(size));
  }
  return found;
}

/** A quick test for the usual list, whose items differ in their first key already. */
function hasSoundKeys(items: Json[], list: Shape): boolean {
  const key = list['x-kubernetes-list-map-keys']?.[0];
  const firsts = key === undefined ? items : items.map((item) => (isObject(item) ? item[key] : undefined));
  const scalars = firsts.every((value) => value !== undefined && typeof value !== 'object');
  return scalars && (items.length < 2 || new Set(firsts).size === items.length);
}

function keyFaults(list: Field, shape: Shape): SchemaFault[] {
  const keys = shape['x-kubernetes-list-map-keys'] ?? [];
  const seen = new Map<string, Field>();
  return list.items.flatMap((item) => {
    const values = keyValues(item.value ?? null, shape);
    if (values.some(holdsUnknown)) return [];
    if (!item.present || values.every((value) => value === undefined)) return [noListKey(item, keys)];
    const identity = JSON.stringify(values);
    const first = seen.get(identity);
    if (!first) seen.set(identity, item);
    return first ? [duplicateKey(item, first, keys)] : [];
  });
}

/** The size of all annotations once kubectl has added the manifest, as Go writes JSON, to them. */
function sizeWithRecord(written: JsonObject): number {
  const metadata = new Field(written).get('metadata');
  const own = metadata.get('annotations').entries.filter(({ name }) => name !== LAST_APPLIED);
  const annotations = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  const record = JSON.stringify({ ...written, metadata: { ...(metadata.value as JsonObject), annotations } });
  const escaped = record.replace(/[<>&\u2028\u2029]/g, '\\u0000');
  return Buffer.byteLength(
    [LAST_APPLIED, escaped, '\n', ...own.flatMap(({ name, string }) => [name, string])].join(''),
  );
}
