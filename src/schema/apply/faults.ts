// What one way of applying refuses, in words.
import { listOf } from '../../formats/wording.js';
import { formatPath, type Field } from '../../manifest/field.js';
import type { SchemaFault } from '../kind-schema.js';

export const LIST_KEYS = 'kubernetes/list-keys';
export const MANAGED_FIELDS = 'kubernetes/managed-fields';
export const UNMERGEABLE_LIST = 'kubernetes/unmergeable-list';
export const LOST_LIST_ITEM = 'kubernetes/lost-list-item';
export const LAST_APPLIED_SIZE = 'kubernetes/last-applied-size';

export function duplicateKey(item: Field, first: Field, keys: readonly string[]): SchemaFault {
  const [key] = keys;
  const field = key !== undefined && item.get(key).present ? item.get(key) : item;
  const other = formatPath(first.path.slice(-2));
  const what =
    key === undefined
      ? `is ${item.shown}, and so is ${other}`
      : `${field === item ? 'gives' : `is ${field.shown}, which gives`} this item the same ${listOf(keys, 'and')} as ${other}`;
  return { rule: LIST_KEYS, path: field.path, what };
}

export function noListKey(item: Field, keys: readonly string[]): SchemaFault {
  return item.present
    ? { rule: LIST_KEYS, path: item.path, what: `has no ${listOf(keys, 'or')}`, remedy: 'Add it, or remove the item.' }
    : { rule: LIST_KEYS, path: item.path, what: 'is an empty item', remedy: 'Fill it in, or remove it.' };
}

export function managedFields({ path }: Field): SchemaFault {
  return { rule: MANAGED_FIELDS, path, what: 'is set, but only the server may write it' };
}

export function noMergeKey({ path }: Field, mergeKey: string): SchemaFault {
  const what = `has no ${mergeKey}, by which kubectl pairs it with the live list`;
  return { rule: UNMERGEABLE_LIST, path, what, remedy: 'Add it, or remove the item.' };
}

export function outOfOrder({ path, shown }: Field): SchemaFault {
  return { rule: UNMERGEABLE_LIST, path, what: `is ${shown} for a second time, with other changed items in between` };
}

export function maybeOutOfOrder({ path, shown }: Field): SchemaFault {
  const dependsOn = 'how kubectl pairs the two with the live items, which follows no order in a list this long';
  return { rule: UNMERGEABLE_LIST, path, what: `is ${shown} for a second time`, dependsOn };
}

export function lostItem({ path, shown, name }: Field): SchemaFault {
  return { rule: LOST_LIST_ITEM, path, what: `is ${shown}, and this change removes another item with that ${name}` };
}

export function tooLargeToRecord(bytes: number): SchemaFault {
  const what = `would take ${Math.ceil(bytes / 1024)} KiB with kubectl's copy of the manifest, but the limit is 256 KiB`;
  return { rule: LAST_APPLIED_SIZE, path: ['metadata', 'annotations'], what };
}
