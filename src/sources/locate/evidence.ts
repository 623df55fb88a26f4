// How strongly a line of source seems to be where a rendered value comes from.
import type { Field } from '../../manifest/field.js';
import { sameJson } from '../../manifest/json.js';
import type { ObjectId } from '../../manifest/manifest.js';
import { withoutMarks } from '../../manifest/unknown.js';
import type { Line } from './lines.js';

/** A field to look for. */
export interface Clue {
  keys: readonly string[];
  value?: string;
}

const MOST_CLUES = 30;
/** These hold patches, values and chart versions for objects of any kind. */
const CARRIERS = [
  'OCIRepository',
  'HelmChart',
  'Kustomization',
  'Component',
  'HelmRelease',
  'Application',
  'ApplicationSet',
  'ConfigMap',
  'Secret',
];

export function clueOf(field: Field): Clue {
  if (!field.present && field.parent) return clueOf(field.parent);
  const keys = field.path.filter((key) => typeof key === 'string').map(withoutMarks);
  return { keys, value: typeof field.value === 'object' ? undefined : withoutMarks(String(field.value)) };
}

/** The values under `field` that `other` does not have. */
export function differences(field: Field, other: Field, clues: Clue[] = []): Clue[] {
  if (clues.length >= MOST_CLUES || !field.present || sameJson(field.value, other.value)) return clues;
  const inner = [...field.items, ...field.entries];
  if (inner.length === 0) clues.push(clueOf(field));
  for (const one of inner) differences(one, other.get(one.key), clues);
  return clues;
}

/** A line of a document that describes some other object says nothing of this one. */
export function isAboutAnother({ document: { kind = '' } }: Line, id: ObjectId): boolean {
  return (
    /^[A-Z]\w+$/.test(kind) && kind !== id.kind && !CARRIERS.includes(kind) && !/(Transformer|Generator)$/.test(kind)
  );
}

/** Zero is no likeness at all. The same value weighs more than the same keys, which every override of it has too. */
export function likeness(line: Line, clues: readonly Clue[], id: ObjectId): number {
  const best = Math.max(0, ...clues.map((clue) => likenessTo(line, clue)));
  if (best === 0) return 0;
  const { kind, name } = line.document;
  if (kind !== id.kind) return best;
  const namesAnother = name !== undefined && /^[\w.-]{2,}$/.test(name) && !id.name.includes(name);
  return best + (namesAnother ? -0.9 : 0.5);
}

function likenessTo(line: Line, { keys, value }: Clue): number {
  let shared = 0;
  while (shared < Math.min(3, keys.length) && line.keys.at(-1 - shared) === keys.at(-1 - shared)) shared++;
  if (value === undefined || value === '' || line.value === '') return line.hasKey ? shared : 0;
  const isTelling = (text: string) => text.length > 2 && text !== 'true' && text !== 'false';
  if (line.value === value) return shared + (isTelling(value) || shared > 0 ? 6 : 3.6);
  const overlaps =
    (isTelling(line.value) && value.includes(line.value)) || (isTelling(value) && line.value.includes(value));
  return shared + (overlaps ? 2 : 0);
}

/** Whether a line gives the version of a chart or of a remote base. */
export function namesVersion({ keys, value }: Line): boolean {
  const key = keys.at(-1) ?? '';
  return ['version', 'targetRevision'].includes(key) || keys.at(-2) === 'ref' || /[?&](ref|version)=/.test(value);
}
