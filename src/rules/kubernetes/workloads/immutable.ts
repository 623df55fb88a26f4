import { startsWith, type Field } from '../../../manifest/field.js';
import type { Difference } from '../../../schema/compare.js';
import { createRule } from '../../rule.js';
import { checkImmutable, type ImmutableFields, type Update } from '../common/immutable.js';
import { resourceImmutableFields } from '../resources/immutable.js';
import { exampleWorkload } from './examples.js';
import { mayChangeInPod, NEW_POD } from './pod-update.js';

const NEW_JOB = 'Keep the old value, or give the Job a new name so that it runs afresh.';
const ORPHAN = 'delete the StatefulSet with "kubectl delete --cascade=orphan" just before the sync';

const SCHEDULING_DIRECTIVES = [
  ['metadata', 'labels'],
  ['metadata', 'annotations'],
  ['spec', 'nodeSelector'],
  ['spec', 'tolerations'],
  ['spec', 'schedulingGates'],
  ['spec', 'affinity', 'nodeAffinity'],
];

const isSuspended = ({ old }: Update) => old.at('spec.suspend').value !== false;
const isMirroredName = ({ after }: Difference) => after.key === 'serviceAccount';

function isSchedulingDirective({ after }: Difference): boolean {
  const [, , ...path] = after.path;
  return SCHEDULING_DIRECTIVES.some((directive) => startsWith(path, directive));
}

function isElastic(job: Field): boolean {
  const spec = job.get('spec');
  const parallelism = spec.get('parallelism');
  const inTandem = parallelism.unknown || parallelism.value === spec.get('completions').value;
  return inTandem && spec.get('completionMode').value !== 'NonIndexed';
}

const workloadImmutableFields: readonly ImmutableFields[] = [
  ...['Deployment', 'ReplicaSet', 'DaemonSet'].map((kind) => ({
    kinds: [`apps/${kind}`],
    paths: ['spec.selector'],
    remedy: `Keep the old value, or give the ${kind} a new name so that it is created afresh.`,
  })),
  {
    kinds: ['apps/StatefulSet'],
    paths: ['spec.serviceName', 'spec.podManagementPolicy'],
    remedy: `Keep the old value, or ${ORPHAN}: its pods and claims stay, and the new one adopts them.`,
  },
  {
    kinds: ['apps/StatefulSet'],
    paths: ['spec.revisionHistoryLimit'],
    releases: { to: '1.32' },
    remedy: `Keep the old value, or ${ORPHAN}: its pods and claims stay, and the new one adopts them.`,
  },
  {
    kinds: ['apps/StatefulSet'],
    paths: ['spec.selector'],
    remedy: `Keep the old value, or label the running pods to match and ${ORPHAN}.`,
  },
  {
    kinds: ['apps/StatefulSet'],
    paths: ['spec.volumeClaimTemplates'],
    remedy: `Keep the old value, or ${ORPHAN}. Its claims stay as they are, so resize each one by itself.`,
  },
  {
    kinds: ['apps/ControllerRevision'],
    paths: ['data'],
    remedy: 'Keep the old value, or give the ControllerRevision a new name.',
  },
  {
    kinds: ['batch/Job'],
    paths: [
      'spec.selector',
      'spec.completionMode',
      'spec.podFailurePolicy',
      'spec.successPolicy',
      'spec.backoffLimitPerIndex',
      'spec.managedBy',
    ],
    remedy: NEW_JOB,
  },
  {
    kinds: ['batch/Job'],
    paths: ['spec.completions'],
    when: {
      text: 'unless the Job is indexed and parallelism is the same number',
      holds: ({ object }) => !isElastic(object),
    },
    remedy: NEW_JOB,
  },
  {
    kinds: ['batch/Job'],
    paths: ['spec.template'],
    except: (change, update) => isMirroredName(change) || (isSuspended(update) && isSchedulingDirective(change)),
    remedy: NEW_JOB,
  },
  {
    kinds: ['batch/Job'],
    paths: SCHEDULING_DIRECTIVES.map((path) => `spec.template.${path.join('.')}`),
    when: { text: 'once the Job has started', holds: isSuspended },
    dependsOn: 'whether this suspended Job has ever run',
    remedy: NEW_JOB,
  },
  {
    kinds: ['Pod'],
    paths: ['spec'],
    except: (change, update) => isMirroredName(change) || mayChangeInPod(change, update),
    consequence: 'Little but its images can change in a Pod, so the sync will fail.',
    remedy: NEW_POD,
  },
];

const ROWS = [...workloadImmutableFields, ...resourceImmutableFields];

export const immutableField = createRule({
  id: 'kubernetes/immutable-field',
  kinds: [...new Set(ROWS.flatMap((row) => row.kinds))],
  consequence: 'The field is immutable, so the sync will fail.',
  remedy: 'Keep the old value, or give the object a new name so that it is created afresh.',
  docs: {
    summary: 'An update leaves alone the fields that cannot change.',
    why: `The base stands for the live object. Both sides are compared after defaults, so writing out a default, or \`1Gi\`
as \`1024Mi\`, is no change. Some fields can be set once, and a claim's size may only grow. Each finding gives the way out
for its kind.`,
    example: { base: exampleWorkload('Deployment'), head: exampleWorkload('Deployment', { app: 'basket' }) },
  },
  check: (change, report) => checkImmutable(ROWS, change, report),
});
