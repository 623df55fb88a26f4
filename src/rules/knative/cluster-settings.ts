// Findings that rest on one of Knative's config maps: errors where the setting is known, and warnings elsewhere.
import { parseInteger } from '../../formats/go.js';
import { listOf } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import type { Admitted, Cluster } from '../../schema/knative/cluster.js';
import type { Flag, Setting } from '../../schema/knative/settings.js';
import type { Details, Report } from '../rule.js';

/** `wayOut` is the edit to the manifest that avoids the setting, as the start of a sentence. */
export function refusalBy(setting: Setting, admitted: Admitted, cluster: Cluster, wayOut: string): Details {
  const named = `${setting.key} in Knative's ${setting.map}`;
  if (!cluster.release.atLeast(setting.since)) return { remedy: `${wayOut}.` };
  if (admitted === 'no') return { remedy: `${wayOut}, or change ${named}.` };
  const differs = cluster.values(setting).length > 1;
  return {
    dependsOn: `${named}, which ${differs ? 'the repository sets in several ways' : `is ${cluster.fallback(setting)} by default`}`,
    remedy: `${wayOut}, or state the cluster's setting under knative.${setting.map} in .preapply.yaml.`,
  };
}

/** The field needs the flag, unless the `alternative` is on. Says whether any cluster of this release can admit it. */
export function requireFlag(field: Field, report: Report, cluster: Cluster, flag: Flag, alternative?: Flag): boolean {
  const admitted = cluster.enables(flag);
  const otherwise = alternative ? cluster.enables(alternative) : 'no';
  if (admitted === 'yes' || otherwise === 'yes') return true;
  if (!cluster.release.atLeast(flag.since)) {
    report(field, `is not supported before Knative ${flag.since}`, { remedy: 'Remove it, or upgrade Knative.' });
    return false;
  }
  const [setting, verdict] =
    alternative && admitted === 'no' && otherwise === 'maybe' ? [alternative, otherwise] : [flag, admitted];
  report(field, `needs the feature flag ${setting.key}`, refusalBy(setting, verdict, cluster, 'Remove it'));
  return true;
}

/** The field holds a number that the setting is the ceiling of. */
export function withinLimit(field: Field, report: Report, cluster: Cluster, setting: Setting): void {
  const { number } = field;
  if (number === undefined) return;
  const admitted = cluster.admits(setting, (limit) => number <= (parseInteger(limit) ?? Infinity));
  if (admitted === 'yes') return;
  const what = `is ${field.shown}, but must be at most ${listOf(cluster.values(setting), 'or')}`;
  report(field, what, refusalBy(setting, admitted, cluster, 'Lower it'));
}

/** As Go's `strconv.ParseBool`, which reads Knative's switches. */
export function isTrue(text: string): boolean {
  return /^(1|t|true)$/i.test(text);
}
