import { labelValue } from '../../../formats/names.js';
import { Field } from '../../../manifest/field.js';
import { clone, isObject, type JsonObject } from '../../../manifest/json.js';
import { POD_TEMPLATE_PATHS } from '../../../manifest/pod-template.js';
import type { Defaulter, Defaults, DefaultsContext } from '../../defaults.js';
import { completePod } from './bare-pod.js';
import { filling } from './pod.js';
import { dropGatedFields } from './workload-gates.js';

/** Stands for the uid that the server gives a Job, and then writes into its selector and its pods' labels. */
export const JOB_UID = 'the-uid-of-this-job';
export const JOB_UID_LABELS = ['batch.kubernetes.io/controller-uid', 'controller-uid'] as const;
export const JOB_NAME_LABELS = ['batch.kubernetes.io/job-name', 'job-name'] as const;

const LARGEST_INT32 = 2 ** 31 - 1;

export const workloadDefaults: Defaults = {
  byType: {
    'core.v1.ReplicationControllerSpec'(spec) {
      spec.replicas ??= 1;
      const field = new Field(spec);
      const labels = field.at('template.metadata.labels');
      if (field.get('selector').empty && labels.present) spec.selector = clone(labels.value);
    },
    'apps.v1.ReplicaSetSpec': filling({ replicas: 1 }),
    'apps.v1.DeploymentSpec': filling({ replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 }),
    'apps.v1.DeploymentStrategy': rollingBy('25%', '25%'),
    'apps.v1.DaemonSetSpec': filling({ revisionHistoryLimit: 10 }),
    'apps.v1.DaemonSetUpdateStrategy': rollingBy(1, 0),
    'apps.v1.StatefulSetSpec': statefulSetSpec,
    'apps.v1.StatefulSetUpdateStrategy'(strategy) {
      if (strategy.type === undefined) strategy.rollingUpdate ??= {};
      strategy.type ??= 'RollingUpdate';
      if (strategy.type === 'RollingUpdate' && isObject(strategy.rollingUpdate)) strategy.rollingUpdate.partition ??= 0;
    },
    // On the Job and not on its spec: a CronJob's template of a Job gets none of these.
    'batch.v1.Job': (job) => jobSpec(struct(job, 'spec')),
    'batch.v1.PodFailurePolicyOnPodConditionsPattern': filling({ status: 'True' }),
    'batch.v1.CronJobSpec': filling({
      concurrencyPolicy: 'Allow',
      suspend: false,
      successfulJobsHistoryLimit: 3,
      failedJobsHistoryLimit: 1,
    }),
  },
  byKind: Object.fromEntries(
    [...POD_TEMPLATE_PATHS].map(([groupKind, path]): [string, Defaulter] => [
      groupKind,
      (object, context) => prepare(new Field(object), groupKind, path, context),
    ]),
  ),
};

/** The struct under a key, made if absent. A value of another type stays as it is, and takes no defaults. */
function struct(parent: JsonObject, key: string): JsonObject {
  const value = (parent[key] ??= {});
  return isObject(value) ? value : {};
}

function rollingBy(maxUnavailable: string | number, maxSurge: string | number): Defaulter {
  return (strategy) => {
    strategy.type ??= 'RollingUpdate';
    if (strategy.type !== 'RollingUpdate') return;
    const rollingUpdate = struct(strategy, 'rollingUpdate');
    rollingUpdate.maxUnavailable ??= maxUnavailable;
    rollingUpdate.maxSurge ??= maxSurge;
  };
}

function statefulSetSpec(spec: JsonObject): void {
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.podManagementPolicy ??= 'OrderedReady';
  const retention = struct(spec, 'persistentVolumeClaimRetentionPolicy');
  retention.whenDeleted ??= 'Retain';
  retention.whenScaled ??= 'Retain';
  for (const { value: claim } of new Field(spec.volumeClaimTemplates).items) {
    if (!isObject(claim)) continue;
    claim.apiVersion = 'v1';
    claim.kind = 'PersistentVolumeClaim';
    struct(claim, 'status').phase ??= 'Pending';
  }
}

function jobSpec(spec: JsonObject): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : LARGEST_INT32;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  spec.podReplacementPolicy ??= spec.podFailurePolicy === undefined ? 'TerminatingOrFailed' : 'Failed';
}

function prepare(root: Field, groupKind: string, templatePath: readonly string[], context: DefaultsContext): void {
  dropGatedFields(root, groupKind, context.release);
  const { value: spec } = root.at(templatePath).get('spec');
  // One is an old name of the other, and the server stores both.
  const account = isObject(spec) ? (spec.serviceAccountName ?? spec.serviceAccount) : undefined;
  if (isObject(spec) && account !== undefined) spec.serviceAccountName = spec.serviceAccount = account;
  if (groupKind === 'Pod') completePod(root, context);
  if (groupKind === 'batch/Job' && !context.live) generateSelector(root);
}

function generateSelector(job: Field): void {
  const { value: spec } = job.get('spec');
  if (!isObject(spec) || spec.manualSelector !== false) return;
  const labels = struct(struct(struct(spec, 'template'), 'metadata'), 'labels');
  const name = job.at('metadata.name').string;
  // A name that is no label value is reported where it is written, and not again in these labels.
  if (name !== '' && labelValue.test(name)) for (const key of JOB_NAME_LABELS) labels[key] ??= name;
  for (const key of JOB_UID_LABELS) labels[key] ??= JOB_UID;
  struct(struct(spec, 'selector'), 'matchLabels')[JOB_UID_LABELS[0]] ??= JOB_UID;
}
