import type { Field, FieldPath } from '../../manifest/field.js';
import { isObject } from '../../manifest/json.js';
import { identify } from '../../manifest/manifest.js';
import type { Delivery } from '../scope.js';
import { isKept, KEEP, listedIn } from './helm.js';
import type { IgnoredFields, Policy } from './policy.js';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const HOOK = 'argocd.argoproj.io/hook';
const HELM_HOOK = 'helm.sh/hook';
/** Deleting these would take their contents along, so Argo CD only ever updates them. */
const NEVER_RECREATED = ['CustomResourceDefinition', 'Namespace'];

/** `live` and `sent` are the object's metadata before and after the change. */
export function argoDelivery(policy: Policy, live: Field, sent: Field): Delivery {
  if (!sent.present) return removal(policy, live);
  const keptFields = policy.ignored?.flatMap((entry) => ignoredPaths(entry, live.root, sent.root));
  return { ...method(policy, live, sent), ...hook(policy, sent), ...(keptFields?.length && { keptFields }) };
}

function removal(policy: Policy, live: Field): Delivery {
  if (policy.ownerDeleted && isKept(live)) return { orphanedBy: KEEP };
  if (listedIn(live, HOOK).includes('Skip')) return { orphanedBy: `${HOOK}: Skip` };
  const holding = policy.ownerDeleted ? ['Delete=false', 'Delete=confirm'] : ['Prune=false', 'Prune=confirm'];
  const option = listedIn(live, OPTIONS).find((item) => holding.includes(item));
  return option ? { orphanedBy: `the sync option ${option}` } : {};
}

function method(policy: Policy, live: Field, sent: Field): Delivery {
  const options = listedIn(sent, OPTIONS);
  const either = [...options, ...listedIn(live, OPTIONS)];
  let { mode } = policy;
  if (either.includes('Replace=true')) mode = 'replace';
  else if (mode !== 'replace' && options.includes('ServerSideApply=false')) mode = 'client-side';
  else if (mode !== 'replace' && options.includes('ServerSideApply=true')) mode = 'server-side';

  const kind = sent.root.get('kind').string;
  const forced = either.includes('Force=true');
  if (forced && mode === 'replace' && !NEVER_RECREATED.includes(kind)) {
    return { mode, instead: { action: 'recreated-always', by: 'the sync options Force=true and Replace=true' } };
  }
  if (mode === 'replace' || mode === 'server-side') return { mode };
  const known = mode && { mode };
  if (forced) return { ...known, instead: { action: 'recreated-if-refused', by: 'the sync option Force=true' } };
  if (policy.applier === 'argocd' && (kind === 'RoleBinding' || kind === 'ClusterRoleBinding')) {
    return { ...known, instead: { action: 'recreated-if-refused', by: "Argo CD's reconciling of role bindings" } };
  }
  return { ...known };
}

function hook(policy: Policy, sent: Field): Delivery {
  const own = listedIn(sent, HOOK);
  if (own.includes('Skip')) return { instead: { action: 'never-applied', by: `${HOOK}: Skip` } };
  const helm = own.length === 0 && policy.applier === 'argocd' ? listedIn(sent, HELM_HOOK) : [];
  if (own.length === 0 && helm.every((phase) => phase === 'crd-install')) return {};
  if (own.length === 0 && !helm.some((phase) => /^(pre|post)-(install|upgrade|delete)$/.test(phase))) {
    return { instead: { action: 'never-applied', by: `${HELM_HOOK}: ${helm.join(',')}` } };
  }
  const deletions = [...listedIn(sent, `${HOOK}-delete-policy`), ...listedIn(sent, `${HELM_HOOK}-delete-policy`)];
  const leftInPlace = deletions.length > 0 && deletions.every((item) => ['HookFailed', 'hook-failed'].includes(item));
  if (leftInPlace && !sent.get('name').empty) return {};
  return { instead: { action: 'hook', by: own.length > 0 ? HOOK : HELM_HOOK }, generatesName: true };
}

function ignoredPaths(entry: IgnoredFields, live: Field, sent: Field): FieldPath[] {
  if (!isObject(sent.value)) return [];
  const id = identify(sent.value);
  const matches =
    (['group', 'kind'] as const).every((part) => entry[part] === '*' || entry[part] === id[part]) &&
    (['name', 'namespace'] as const).every((part) => entry[part] === '' || entry[part] === id[part]);
  if (!matches) return [];
  const fields = entry.paths.flatMap((path) => [...fieldsAt(live, path), ...fieldsAt(sent, path)]);
  return [...new Map(fields.map(({ path }) => [JSON.stringify(path), path])).values()];
}

function fieldsAt(root: Field, path: readonly (string | null)[]): Field[] {
  const step = (field: Field, key: string | null) => {
    if (key === null) return [...field.items, ...field.entries];
    return [field.get(Array.isArray(field.value) ? Number(key) : key)];
  };
  return path.reduce((fields, key) => fields.flatMap((field) => step(field, key)), [root]).filter((f) => f.present);
}
