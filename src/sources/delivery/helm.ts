import type { Field } from '../../manifest/field.js';
import type { Delivery } from '../scope.js';

export const KEEP = 'helm.sh/resource-policy: keep';

/** The items of an annotation that holds a comma-separated list. */
export function listedIn(metadata: Field, annotation: string): string[] {
  const text = metadata.get('annotations').get(annotation).string;
  return text ? text.split(',').map((item) => item.trim()) : [];
}

export function isKept(metadata: Field): boolean {
  return listedIn(metadata, 'helm.sh/resource-policy').includes('keep');
}

/** `live` and `sent` are the object's metadata before and after the change. */
export function helmDelivery(live: Field, sent: Field): Delivery {
  if (!sent.present) return isKept(live) ? { orphanedBy: KEEP } : {};
  const hooks = listedIn(sent, 'helm.sh/hook');
  if (hooks.length === 0) return {};
  const deletions = listedIn(sent, 'helm.sh/hook-delete-policy');
  const leftInPlace = deletions.length > 0 && deletions.every((policy) => policy === 'hook-failed');
  const runsOnUpgrade = hooks.some((hook) => hook.endsWith('-upgrade'));
  if (leftInPlace && runsOnUpgrade && !sent.get('name').empty) return {};
  return { instead: { action: 'hook', by: 'helm.sh/hook' }, generatesName: true };
}
