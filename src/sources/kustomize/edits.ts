import { Field } from '../../manifest/field.js';
import { getOwn, isObject, setOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { within, type Snapshot } from '../render/snapshot.js';

const MERGED_BY_NAME = ['images', 'replicas'];

/** Edits a kustomization in place, as Flux and Argo CD do: lists grow, maps merge, and other values are replaced. */
export function withEdits(kustomization: JsonObject, edits: JsonObject): JsonObject {
  const edited = { ...kustomization };
  for (const [key, value] of Object.entries(edits)) {
    const own = getOwn(edited, key);
    if (Array.isArray(own) && Array.isArray(value)) {
      setOwn(edited, key, MERGED_BY_NAME.includes(key) ? mergedByName(own, value) : [...new Set([...own, ...value])]);
    } else setOwn(edited, key, isObject(own) && isObject(value) ? { ...own, ...value } : value);
  }
  return edited;
}

function mergedByName(own: readonly Json[], edits: readonly Json[]): Json[] {
  const merged = [...own];
  for (const edit of edits) {
    const index = merged.findIndex((item) => new Field(item).get('name').value === new Field(edit).get('name').value);
    const old = merged[index];
    if (isObject(old) && isObject(edit)) merged[index] = { ...old, ...edit };
    else merged.push(edit);
  }
  return merged;
}

/** The named members of an owner's settings that are not empty. */
export function picked(settings: Field, names: readonly string[]): JsonObject {
  const members = names.map((name) => settings.get(name)).filter((member) => !member.empty);
  return Object.fromEntries(members.map(({ name, value }) => [name, value]));
}

/** The `components` of an owner's settings, without the missing ones where it asks for that. */
export function presentComponents(settings: Field, directory: string, snapshot: Snapshot): JsonObject {
  const isKept = (text: string) => {
    const path = within(directory, text);
    return !settings.get('ignoreMissingComponents').isTrue || path === undefined || snapshot.isDirectory(path);
  };
  const components = settings
    .get('components')
    .items.map((item) => item.string)
    .filter(isKept);
  return components.length > 0 ? { components } : {};
}
