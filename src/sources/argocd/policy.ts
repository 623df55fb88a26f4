import type { Field } from '../../manifest/field.js';
import { keysOf } from '../../manifest/pointer.js';
import { holdsUnknown } from '../../manifest/unknown.js';
import type { IgnoredFields, Policy } from '../delivery/policy.js';

export const FINALIZER = 'resources-finalizer.argocd.argoproj.io';
const JQ_STEP = /\.?\[(?:"([^"]*)"|(\d+)|)\]\??|\.(?:"([^"]*)"|([\w-]+))\??|\s*\|\s*/gy;

export function policyOf(application: Field, title: string): Policy {
  const sync = application.at('spec.syncPolicy');
  const options = sync.get('syncOptions').items.map((item) => item.string);
  const otherwise = holdsUnknown(sync.get('syncOptions').value) ? undefined : 'client-side';
  const applies = options.includes('ServerSideApply=true') ? 'server-side' : otherwise;
  const prunes = sync.at('automated.prune').isTrue && sync.at('automated.enabled').value !== false;
  const holding = options.find((option) => option === 'Prune=false' || option === 'Prune=confirm');
  // Whoever syncs by hand may choose to prune.
  const unpruned = sync.get('automated').present && !prunes ? `the lack of automated.prune in ${title}` : undefined;
  const cascades = application.at('metadata.finalizers').items.some((item) => item.string.startsWith(FINALIZER));
  const ignored = application.at('spec.ignoreDifferences').items;
  return {
    applier: 'argocd',
    mode: options.includes('Replace=true') ? 'replace' : applies,
    orphanedBy: holding ? `the sync option ${holding} of ${title}` : unpruned,
    outlivesOwnerBy: cascades ? undefined : `the lack of a resources finalizer on ${title}`,
    ignored: options.includes('RespectIgnoreDifferences=true') ? ignored.map(ignoredFields) : undefined,
  };
}

function ignoredFields(entry: Field): IgnoredFields {
  const text = (key: string) => entry.get(key).string;
  const pointers = entry.get('jsonPointers').items.map(({ string }) => keysOf(string));
  const expressions = entry.get('jqPathExpressions').items.map(({ string }) => jqPath(string));
  const paths = [...pointers, ...expressions].filter((path) => path.length > 0);
  return { group: text('group'), kind: text('kind'), name: text('name'), namespace: text('namespace'), paths };
}

/** Reads the plain steps of a jq path. A `select(…)` is taken to select everything, which can only hide an error. */
function jqPath(expression: string): (string | null)[] {
  const steps = expression.trim().replace(/\|\s*select\((?:[^()]|\([^()]*\))*\)/g, '');
  return [...steps.matchAll(JQ_STEP)]
    .filter(([step]) => !step.trim().startsWith('|'))
    .map(([, quoted, index, dotted, bare]) => quoted ?? index ?? dotted ?? bare ?? null);
}
