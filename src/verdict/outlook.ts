import type { Forecaster } from '../forecast/forecaster.js';
import { withoutMarks } from '../manifest/unknown.js';
import type { Deletion } from '../rules/rule.js';
import { differences } from '../schema/compare.js';
import type { Delivery } from '../sources/scope.js';
import type { Judgement } from './judge.js';
import { isError } from './problem.js';
import type { ForecastEntry } from './result.js';
import { recreates } from './severity.js';

export type Outlook = Pick<ForecastEntry, 'action' | 'effects'>;

/** What merging does to an object. Undefined where it does nothing, or where the change is refused. */
export function outlookOfChange(
  judgement: Judgement | undefined,
  existed: boolean,
  delivery: Delivery,
  forecasters: readonly Forecaster[],
): Outlook | undefined {
  const { instead } = delivery;
  const { change, problems = [] } = judgement ?? {};
  if (problems.some(isError) || (existed && instead?.action === 'never-updated')) return undefined;
  if (existed && instead?.action === 'hook')
    return { action: 'recreated', effects: [`It is made afresh on each sync, as ${instead.by} asks.`] };
  if (
    existed &&
    (instead?.action === 'recreated-always' ||
      (recreates(delivery) && problems.some(({ forcesRecreation }) => forcesRecreation)))
  ) {
    return { action: 'recreated', effects: [`It is deleted and created again, because of ${instead?.by}.`] };
  }
  if (!change) return { action: existed ? 'updated' : 'created', effects: [] };
  if (change.old && differences(change.old, change.object, change.schema.shape).length === 0) return undefined;
  const effects = forecasters.flatMap((forecaster) => forecaster.describe(change));
  return { action: change.old ? 'updated' : 'created', effects: effects.map(withoutMarks) };
}

export function outlookOfDeletion(deletion: Deletion, forecasters: readonly Forecaster[]): Outlook {
  const { orphanedBy } = deletion.delivery;
  if (orphanedBy) return { action: 'orphaned', effects: [`It stays in the cluster, because of ${orphanedBy}.`] };
  const effects = forecasters.flatMap((forecaster) => forecaster.describeDeletion?.(deletion) ?? []);
  return { action: 'deleted', effects: effects.map(withoutMarks) };
}
