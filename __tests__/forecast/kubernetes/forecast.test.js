import { forecastTable } from '../../support/forecast.js';
import { APP, claimTemplate, cronJob, job, pod, workload } from '../../support/workloads.js';

const NEW_IMAGE = { containers: [{ ...APP, image: 'cart:2' }] };
const CAUSE = 'spec.template.spec.containers[0].image changes from "cart:1" to "cart:2"';
const RESTARTS = `Pods restart because ${CAUSE}.`;

const rollout = (kind, spec) => ({ base: workload(kind, spec), head: workload(kind, spec, NEW_IMAGE) });
const edit = (kind, before, after) => ({ base: workload(kind, before), head: workload(kind, after) });
const bounded = (replicas, maxSurge, maxUnavailable) => ({
  replicas,
  strategy: { rollingUpdate: { maxSurge, maxUnavailable } },
});
const autoscaler = {
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'cart' },
  spec: { maxReplicas: 9, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart' } },
};

forecastTable('Deployment', {
  'a new one': [{ head: workload('Deployment', { replicas: 3 }) }, 'Starts 3 pods.'],
  'the surge rounds up and the rest down': [
    rollout('Deployment', { replicas: 3 }),
    RESTARTS,
    'Rolling update of 3 pods: up to 1 extra pod and none unavailable.',
  ],
  'bounds that both round to 0': [
    rollout('Deployment', bounded(3, 0, '10%')),
    RESTARTS,
    'Rolling update of 3 pods: no extra pod and up to 1 unavailable.',
  ],
  'a count that an autoscaler owns': [
    { ...rollout('Deployment', { replicas: 3 }), context: autoscaler },
    RESTARTS,
    'Rolling update: up to 25% extra and up to 25% unavailable.',
  ],
  Recreate: [
    rollout('Deployment', { strategy: { type: 'Recreate' } }),
    RESTARTS,
    'All of them stop before a new one starts.',
  ],
  paused: [rollout('Deployment', { paused: true }), `${CAUSE}, but no pod restarts while the Deployment is paused.`],
  resumed: [edit('Deployment', { paused: true }, {}), 'Resumes: what changed while it was paused now rolls out.'],
  'no pods': [rollout('Deployment', { replicas: 0 }), 'No pod restarts.'],
  scaling: [edit('Deployment', { replicas: 2 }, { replicas: 5 }), 'Scales up from 2 to 5 pods.', 'No pod restarts.'],
  'replicas taken out': [
    edit('Deployment', { replicas: 5 }, {}),
    'Scales down from 5 to 1 pod, the default, unless an autoscaler has taken over.',
    'No pod restarts.',
  ],
  'a default that is written out beside a change': [
    {
      base: workload('Deployment'),
      head: workload('Deployment', { minReadySeconds: 5 }, { dnsPolicy: 'ClusterFirst' }),
    },
    'No pod restarts.',
  ],
});

const partition = (value) => ({ replicas: 3, updateStrategy: { rollingUpdate: { partition: value } } });
const withClaims = (replicas, whenScaled) => ({
  replicas,
  volumeClaimTemplates: [claimTemplate()],
  persistentVolumeClaimRetentionPolicy: { whenScaled },
});

forecastTable('StatefulSet', {
  'a partition': [
    rollout('StatefulSet', partition(2)),
    RESTARTS,
    'They are replaced one at a time, from the highest ordinal down. The partition holds back the first 2 pods.',
  ],
  'a partition past the last pod': [
    rollout('StatefulSet', partition(3)),
    `${CAUSE}, but the partition of 3 holds back every pod.`,
  ],
  'a lowered partition': [
    edit('StatefulSet', partition(2), partition(0)),
    'The partition drops from 2 to 0, so the pods between restart if they are out of date.',
  ],
  OnDelete: [
    rollout('StatefulSet', { updateStrategy: { type: 'OnDelete' } }),
    `${CAUSE}, but the strategy is OnDelete: running pods stay as they are until they are deleted.`,
  ],
  'claims on scaling down': [
    edit('StatefulSet', withClaims(3, 'Delete'), withClaims(2, 'Delete')),
    'Scales down from 3 to 2 pods.',
    'No pod restarts.',
    'The claims of the removed pods are deleted.',
  ],
  'claims on deletion': [{ base: workload('StatefulSet', withClaims(3)) }, 'The claims of its pods are kept.'],
});

forecastTable('DaemonSet', {
  'the default': [rollout('DaemonSet'), RESTARTS, 'On 1 node at a time, the old pod stops before the new one starts.'],
  'a surge': [
    rollout('DaemonSet', { updateStrategy: { rollingUpdate: { maxSurge: '10%', maxUnavailable: 0 } } }),
    RESTARTS,
    'On 10% of the nodes, rounded up, at a time, the new pod starts before the old one stops.',
  ],
});

forecastTable('ReplicaSet', {
  'a new image': [
    rollout('ReplicaSet'),
    `${CAUSE}, but a ReplicaSet does not roll out: running pods stay as they are until they are deleted.`,
  ],
});

forecastTable('Job', {
  'a new one': [{ head: job() }, 'Runs as soon as it is applied.'],
  'another limit': [{ base: job(), head: job({ backoffLimit: 1 }) }, 'Does not run again.'],
});

forecastTable('CronJob', {
  'another zone': [
    { base: cronJob(), head: cronJob({ timeZone: 'UTC' }) },
    'Runs on the schedule "0 3 * * *" in "UTC".',
  ],
  suspended: [{ base: cronJob(), head: cronJob({ suspend: true }) }, 'Is suspended: no new Job starts.'],
});

forecastTable('Pod', {
  'a new image': [
    { base: pod(), head: pod(NEW_IMAGE) },
    `A container restarts in place because ${CAUSE.replace('spec.template.', '')}.`,
  ],
});

const settings = (mode) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { mode } });
const reconfigured = (context) => ({ base: settings('a'), head: settings('b'), context });
const reading = (image) =>
  workload('Deployment', {}, { containers: [{ ...APP, image, envFrom: [{ configMapRef: { name: 'settings' } }] }] });
const mounting = workload('DaemonSet', {}, { volumes: [{ name: 'a', configMap: { name: 'settings' } }] });

forecastTable('ConfigMap', {
  'read as variables': [
    reconfigured(reading('cart:1')),
    'Does not restart Deployment cart: running pods keep the old values of their variables.',
  ],
  mounted: [
    reconfigured(mounting),
    'Does not restart DaemonSet cart: mounted files change in place, except under a subPath.',
  ],
  unused: [reconfigured(), 'By itself it restarts no pod.'],
  'its user changes too': [{ base: [settings('a'), reading('cart:1')], head: [settings('b'), reading('cart:2')] }],
  'its user asks Reloader': [
    reconfigured({ ...mounting, metadata: { name: 'cart', annotations: { 'reloader.stakater.com/auto': 'true' } } }),
  ],
});
