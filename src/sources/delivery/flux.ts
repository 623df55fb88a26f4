import type { Field } from '../../manifest/field.js';
import type { Delivery } from '../scope.js';

const PREFIX = 'kustomize.toolkit.fluxcd.io/';

/** Names the setting if the object has it. Flux reads it from a label or an annotation, in any case. */
export function fluxSetting(metadata: Field, name: string, value: string): string | undefined {
  const key = PREFIX + name;
  const wanted = value.toLowerCase();
  const holds = (section: string) => metadata.get(section).get(key).string.toLowerCase() === wanted;
  return holds('annotations') || holds('labels') ? `${key}: ${value}` : undefined;
}

/** `live` and `sent` are the object's metadata before and after the change. */
export function fluxDelivery(live: Field, sent: Field): Delivery {
  if (!hasSettings(live) && !hasSettings(sent)) return {};
  const either = (name: string, value: string) => fluxSetting(sent, name, value) ?? fluxSetting(live, name, value);
  const ignored = either('ssa', 'Ignore') ?? either('reconcile', 'disabled');
  if (ignored) return { instead: { action: 'never-applied', by: ignored }, orphanedBy: ignored };

  const once = fluxSetting(sent, 'ssa', 'IfNotPresent');
  const forced = either('force', 'enabled');
  const orphanedBy = fluxSetting(live, 'prune', 'disabled');
  return {
    ...(forced && { instead: { action: 'recreated-if-refused', by: forced } }),
    ...(once && { instead: { action: 'never-updated', by: once } }),
    ...(orphanedBy && { orphanedBy }),
  };
}

function hasSettings(metadata: Field): boolean {
  return ['annotations', 'labels'].some((section) =>
    Object.keys(metadata.get(section).value ?? {}).some((key) => key.startsWith(PREFIX)),
  );
}
