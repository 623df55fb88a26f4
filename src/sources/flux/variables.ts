import type { Field } from '../../manifest/field.js';
import { isUnknown } from '../../manifest/unknown.js';
import type { Surroundings } from '../discovery/target.js';
import type { Finishing } from '../render/build.js';

/** The variables of a Flux Kustomization. Nothing where it substitutes none, so that `${NAME}` is sent as written. */
export function variablesOf(owner: Field, around: Surroundings): Finishing['variables'] {
  const postBuild = owner.at('spec.postBuild');
  const namespace = owner.at('metadata.namespace').string;
  const values = new Map<string, string | null>();
  // Every object in a cluster has a namespace, so something that we have not seen completes this one.
  let open = !around.complete || namespace === '';
  const define = (entries: readonly Field[], hidden: boolean) => {
    for (const { name, value } of entries) {
      const text = typeof value === 'object' ? '' : String(value);
      values.set(name, hidden || isUnknown(text) ? null : text.replaceAll('\n', ''));
    }
  };
  for (const reference of postBuild.get('substituteFrom').items) {
    const kind = reference.get('kind').string;
    const source = around.find(kind, reference.get('name').string, namespace);
    if (source) define([...source.get('data').entries, ...source.get('stringData').entries], kind === 'Secret');
    else open = true;
  }
  define(postBuild.get('substitute').entries, false);
  const isAskedFor = values.size > 0 || postBuild.get('substituteStrategy').string === 'Always';
  if (!isAskedFor && !open) return undefined;
  // It may well substitute nothing, and then no expression is at fault.
  if (!isAskedFor && postBuild.get('substituteFrom').empty) return 'unknown';
  return { values: Object.fromEntries(values), open, lenient: around.repository.toleratesUnsetVariables() };
}
