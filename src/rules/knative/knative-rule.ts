import type { Field } from '../../manifest/field.js';
import { Cluster } from '../../schema/knative/cluster.js';
import { CONFIGURATION, REVISION, SERVICE } from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { createRule, type Change, type Report, type Rule } from '../rule.js';

type Description = Omit<Parameters<typeof createRule>[0], 'check'>;

export const KINDS_WITH_TEMPLATE = [SERVICE, CONFIGURATION];
export const KINDS_WITH_POD = [SERVICE, CONFIGURATION, REVISION];

export function clusterOf({ releases, schema }: Change): Cluster {
  return new Cluster(releases.knative, schema.settings);
}

export function knativeRule(rule: Parameters<typeof createRule>[0]): Rule {
  return createRule({ consequence: "Knative's webhook refuses it, so the sync will fail.", ...rule });
}

/** A rule for the spec of a Revision, wherever one is written: in a Revision, or in a template. */
export function specRule({
  check,
  ...rule
}: Omit<Description, 'kinds'> & {
  check: (spec: Field, report: Report, cluster: Cluster, change: Change) => void;
}): Rule {
  return knativeRule({
    ...rule,
    kinds: KINDS_WITH_POD,
    check(change, report) {
      const spec = revisionOf(change.object).get('spec');
      if (spec.present && !spec.unknown) check(spec, report, clusterOf(change), change);
    },
  });
}
