import { getOwn, isObject } from '../../manifest/json.js';
import type { Field } from '../../manifest/field.js';
import type { Cluster } from '../../schema/knative/cluster.js';
import { containersOf, PROBES, servesRequests } from '../../schema/knative/layout.js';
import { isListedInCrd } from '../../schema/knative/open-fields.js';
import { FLAGS } from '../../schema/knative/settings.js';
import { shapeAt } from '../../schema/shape.js';
import type { Change, Report } from '../rule.js';
import { POD, type Admission, type Members } from './admitted-fields.js';
import { requireFlag } from './cluster-settings.js';
import { service } from './examples.js';
import { specRule } from './knative-rule.js';
import { isChecked } from './probes.js';

export const unsupportedField = specRule({
  id: 'knative/unsupported-field',
  remedy: 'Remove the field. A workload that needs it must be a Deployment.',
  docs: {
    summary: 'A Revision uses only the fields of a pod that Knative supports.',
    why: "A Revision's spec looks like a pod's, but Knative takes only a part of it. No setting admits the rest, such as `lifecycle`, `terminationGracePeriodSeconds`, `hostPort`, `privileged: true` or an `nfs` volume.",
    example: { head: service({ pod: 'terminationGracePeriodSeconds: 60' }) },
  },
  check(spec, report, { release }, change) {
    if (release.atMost('0.5')) return checkEarlyContainer(spec.get('container'), report, change);
    visit(change.written.at(spec.path), POD, (field, admission) => {
      const since = admission?.since ?? (admission?.freeSince ? undefined : admission?.flag?.since);
      if (admission && release.within({ from: since })) {
        if (admission.onlyFalse && field.isTrue) report(field, 'is true, but Knative allows only false');
        return true;
      }
      // The CRD refuses the very key. The webhook minds only a value.
      const inSchema = field.present && shapeAt(change.schema.shape, field.path) !== undefined;
      if (inSchema && (isListedInCrd(field.path, release) || isSet(field, change))) {
        report(field, since ? `is not supported before Knative ${since}` : 'is not supported by Knative');
      }
      return false;
    });
  },
});

export const featureFlag = specRule({
  id: 'knative/feature-flag',
  releases: { system: 'knative', from: '0.6' },
  remedy: "Remove the field, or switch the flag on in Knative's config-features.",
  docs: {
    summary: 'A field that is behind a feature flag is used only where the flag is on.',
    why: "Knative refuses `nodeSelector`, `affinity`, init containers, most volumes and more, unless a flag in its `config-features` admits them. Where the flags are not known, this is a warning that names the flag. It is an error, or nothing, once they are known: from `knative` in `.preapply.yaml`, from the config map in the repository, or from the operator's `KnativeServing`.",
    example: { head: service({ pod: 'nodeSelector:\n  pool: burst' }) },
  },
  check(spec, report, cluster, change) {
    const { release } = cluster;
    visit(change.written.at(spec.path), POD, (field, admission) => {
      if (!admission || !release.within({ from: admission.since })) return false;
      const { flag, freeSince, secureDefault } = admission;
      if (!flag || (freeSince && release.atLeast(freeSince))) return true;
      if (!isSet(field, change) || (!freeSince && !release.atLeast(flag.since))) return false;
      return requireFlag(
        field,
        report,
        cluster,
        flag,
        secureDefault?.(change.object.at(field.path)) ? FLAGS.secureDefaults : undefined,
      );
    });
    checkFlaggedUses(spec, report, cluster);
  },
});

/** `enter` says whether to go on to the members of the field. */
function visit(parent: Field, members: Members, enter: (field: Field, admission?: Admission) => boolean): void {
  for (const field of parent.entries) {
    const admission = getOwn(members, field.name);
    if (!enter(field, admission) || !admission?.members) continue;
    for (const item of Array.isArray(field.value) ? field.items : [field]) visit(item, admission.members, enter);
  }
}

/** Once decoded, a zero is gone and an empty list or map is none, but an empty struct such as `affinity: {}` is there. */
function isSet({ path }: Field, { object, schema }: Change): boolean {
  const { value, present, empty } = object.at(path);
  if (Array.isArray(value)) return !empty;
  return present && !(isObject(value) && empty && !shapeAt(schema.shape, path)?.properties);
}

/** Flags that admit a use of a field, rather than the field. */
function checkFlaggedUses(spec: Field, report: Report, cluster: Cluster): void {
  const containers = containersOf(spec);
  if (containers[1]) requireFlag(containers[1], report, cluster, FLAGS.multiContainer);
  for (const sidecar of containers.filter((container) => !servesRequests(container, containers))) {
    for (const probe of PROBES.map((name) => sidecar.get(name))) {
      if (!probe.empty && isChecked(probe, cluster.release)) requireFlag(probe, report, cluster, FLAGS.sidecarProbes);
    }
  }
  if (!cluster.release.atLeast(FLAGS.writableClaim.since)) return;
  for (const volume of spec.get('volumes').items) {
    const readOnly = volume.at('persistentVolumeClaim.readOnly');
    if (!readOnly.parent?.present || readOnly.isTrue) continue;
    const onClaim: Report = (field, what, details) =>
      report(field, `is not true, and a writable claim ${what}`, {
        ...details,
        remedy: details?.remedy?.replace('Remove it', 'Set it to true'),
      });
    requireFlag(readOnly, onClaim, cluster, FLAGS.writableClaim);
  }
}

/** Up to 0.5 the webhook named the fields that it refused, and admitted all others. */
function checkEarlyContainer(container: Field, report: Report, change: Change): void {
  const release = change.releases.knative;
  const resources = container.get('resources');
  const fields = [container.get('name'), container.get('lifecycle')];
  if (release.atMost('0.2')) {
    fields.push(container.get('ports'));
    if (resources.entries.some((list) => !list.empty)) fields.push(resources);
  } else {
    fields.push(container.at(['ports', 0, 'hostIP']), container.at(['ports', 0, 'hostPort']));
  }
  if (release.atLeast('0.5')) fields.push(...unknownToEarlyWebhook(container));
  const mounts = container.get('volumeMounts');
  if (release.atMost('0.3')) fields.push(mounts);
  else fields.push(...mounts.items.flatMap((mount) => [mount.get('subPath'), mount.get('mountPropagation')]));
  for (const field of fields) {
    if (field.present && isSet(field, change)) report(field, `is not supported by Knative ${release.toString()}`);
  }
}

/** 0.5 decodes strictly, into the types of Kubernetes 1.12, which lack these. */
function unknownToEarlyWebhook(container: Field): Field[] {
  const within = (parents: readonly Field[], ...keys: string[]) =>
    parents.flatMap((parent) => keys.map((key) => parent.get(key)));
  return [
    ...within([container], 'startupProbe', 'resizePolicy', 'restartPolicy', 'restartPolicyRules'),
    ...within(within([container], 'readinessProbe', 'livenessProbe'), 'grpc', 'terminationGracePeriodSeconds'),
    ...within([container.get('securityContext')], 'seccompProfile', 'appArmorProfile', 'windowsOptions'),
    ...within(container.get('volumeMounts').items, 'subPathExpr', 'recursiveReadOnly'),
    ...container.get('env').items.map((variable) => variable.at('valueFrom.fileKeyRef')),
    container.at('resources.claims'),
  ];
}
