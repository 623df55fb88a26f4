import { firstFew } from '../../formats/first-few.js';
import { sameJson } from '../../manifest/json.js';
import { changesAt } from '../../rules/changes.js';
import {
  nameOf,
  templateOf,
  usesOf,
  workloadsIn,
  type Use,
  type Workload,
} from '../../rules/kubernetes/workloads/neighbours.js';
import type { Change } from '../../rules/rule.js';
import type { Forecaster } from '../forecaster.js';

const CONTENT = ['data', 'binaryData', 'stringData'];

export const configuration: Forecaster = {
  kinds: ['ConfigMap', 'Secret'],
  describe(change) {
    if (CONTENT.every((key) => changesAt(change, key).length === 0)) return [];
    const { kind, name } = change.id;
    const users = workloadsIn(change.scope, name)
      .map((workload) => ({ workload, uses: usesOf(workload, kind, name).filter((use) => use.as !== 'pull secret') }))
      .filter(({ uses }) => uses.length > 0);
    const left = users.filter(({ workload }) => keepsItsPods(workload, change));
    if (left.length === 0) return users.length === 0 ? ['By itself it restarts no pod.'] : [];
    const readAsVariables = ({ uses }: { uses: Use[] }) => uses.some((use) => use.as === 'variables');
    const names = (some: typeof left) =>
      firstFew(
        some.map(({ workload }) => nameOf(workload.object)),
        'other workload',
      );
    const [byVariable, byFile] = [left.filter(readAsVariables), left.filter((user) => !readAsVariables(user))];
    return [
      ...(byVariable.length > 0
        ? [`Does not restart ${names(byVariable)}: running pods keep the old values of their variables.`]
        : []),
      ...(byFile.length > 0
        ? [`Does not restart ${names(byFile)}: mounted files change in place, except under a subPath.`]
        : []),
    ];
  },
};

/** Not where the workload changes too, runs to completion, or asks Reloader for a restart. */
function keepsItsPods({ groupKind, object, template }: Workload, { oldScope }: Change): boolean {
  const before = oldScope.find(groupKind, object.at('metadata.name').string);
  const annotations = [object, template].flatMap((holder) => holder.at('metadata.annotations').entries);
  if (!before || groupKind.startsWith('batch/')) return false;
  if (annotations.some(({ name, value }) => name.includes('reloader.stakater.com/') && value !== 'false')) return false;
  return sameJson(templateOf(before, groupKind).value, template.value);
}
