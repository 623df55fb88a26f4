import type { Field } from '../../manifest/field.js';
import type { JsonObject } from '../../manifest/json.js';
import { isUnknown } from '../../manifest/unknown.js';
import { picked, presentComponents } from '../kustomize/edits.js';
import type { Snapshot } from '../render/snapshot.js';

/** What Argo CD writes into the kustomization, given an Application's `kustomize` block. */
export function kustomizeEdits(options: Field, directory: string, snapshot: Snapshot): JsonObject {
  const labels = options.get('commonLabels');
  const sparesSelectors = options.get('labelWithoutSelector').isTrue;
  const images = options.get('images').items.map(({ string }) => (isUnknown(string) ? string : imageEdit(string)));
  const replicas = options
    .get('replicas')
    .items.map((item) => ({ name: item.get('name').string, count: Number(item.get('count').value) }));
  const spared = [{ pairs: labels.value, includeTemplates: options.get('labelIncludeTemplates').isTrue }];
  return {
    ...picked(options, ['namePrefix', 'nameSuffix', 'namespace', 'patches', 'commonAnnotations']),
    ...presentComponents(options, directory, snapshot),
    ...(images.length > 0 && { images }),
    ...(replicas.length > 0 && { replicas }),
    ...(!labels.empty && (sparesSelectors ? { labels: spared } : { commonLabels: labels.value })),
  };
}

/** Reads `[old=]name[:tag][@digest]`, as `kustomize edit set image` does. */
function imageEdit(text: string): JsonObject {
  const equals = text.indexOf('=');
  const [reference = '', digest] = text.slice(equals + 1).split('@');
  const colon = reference.lastIndexOf(':');
  const tagged = colon > reference.lastIndexOf('/');
  const name = tagged ? reference.slice(0, colon) : reference;
  const edit = {
    newName: equals < 0 ? undefined : name,
    newTag: tagged ? reference.slice(colon + 1) : undefined,
    digest,
  };
  const given = Object.entries(edit).filter(([, value]) => value !== undefined && value !== '*');
  return { name: equals < 0 ? name : text.slice(0, equals), ...Object.fromEntries(given) };
}
