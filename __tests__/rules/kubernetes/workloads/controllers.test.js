import { ruleTable } from '../../../support/check.js';
import { claimTemplate, job, on, template, workload } from '../../../support/workloads.js';

const of = (kind) => (spec, path, podSpec) => ({ head: workload(kind, spec, podSpec), path });
const [deployment, daemonSet, statefulSet] = ['Deployment', 'DaemonSet', 'StatefulSet'].map(of);
const selecting = (operator, values) => ({ selector: { matchExpressions: [{ key: 'app', operator, values }] } });
const controller = (spec) => ({
  apiVersion: 'v1',
  kind: 'ReplicationController',
  metadata: { name: 'cart' },
  spec: { template: template(), ...spec },
});

ruleTable('kubernetes/workload-selector', {
  valid: {
    'an expression that matches': deployment(selecting('NotIn', ['basket'])),
    'a ReplicationController that selects its labels by default': { head: controller() },
  },
  invalid: {
    'an expression that does not': deployment(selecting('In', ['basket']), 'spec.template.metadata.labels.app'),
    'an empty selector': daemonSet({ selector: {} }, 'spec.selector'),
    'no selector': statefulSet({ selector: undefined }, 'spec.selector'),
    'a ReplicationController that selects others': { head: controller({ selector: { app: 'basket' } }) },
  },
});

ruleTable('kubernetes/workload-count', {
  valid: { 'a negative history in a StatefulSet': statefulSet({ revisionHistoryLimit: -1 }) },
  invalid: {
    'a negative history in a Deployment': deployment({ revisionHistoryLimit: -1 }, 'spec.revisionHistoryLimit'),
    'readiness as long as the default deadline': deployment({ minReadySeconds: 600 }, 'spec.progressDeadlineSeconds'),
    'a negative first ordinal': statefulSet({ ordinals: { start: -1 } }, 'spec.ordinals.start'),
  },
});

const rolling = (rollingUpdate, leaf) =>
  deployment({ strategy: { rollingUpdate } }, leaf && `spec.strategy.rollingUpdate.${leaf}`);

ruleTable('kubernetes/update-strategy', {
  valid: {
    'a surge above 100%': rolling({ maxSurge: '200%' }),
    'rolling settings on a DaemonSet with OnDelete': daemonSet({
      updateStrategy: { type: 'OnDelete', rollingUpdate: { maxSurge: 1 } },
    }),
  },
  invalid: {
    'both bounds at 0': rolling({ maxSurge: '0%', maxUnavailable: 0 }, 'maxUnavailable'),
    'more than all unavailable': rolling({ maxUnavailable: '101%' }, 'maxUnavailable'),
    'a count in quotes': rolling({ maxSurge: '1' }, 'maxSurge'),
    'a surge beside a DaemonSet’s default': daemonSet(
      { updateStrategy: { rollingUpdate: { maxSurge: 1 } } },
      'spec.updateStrategy.rollingUpdate.maxSurge',
    ),
    'Recreate over defaults that stay': {
      base: workload('Deployment'),
      ...deployment({ strategy: { type: 'Recreate' } }, 'spec.strategy.rollingUpdate'),
      config: { apply: 'server-side' },
      message: 'stays on the live object',
    },
  },
});

ruleTable('kubernetes/restart-policy', {
  valid: { 'OnFailure in a Job': { head: job({}, { restartPolicy: 'OnFailure' }) } },
  invalid: {
    'the default in a Job': { head: job({}, { restartPolicy: undefined }), message: 'defaults to Always' },
    'OnFailure with a failure policy': {
      head: job({ podFailurePolicy: { rules: [] } }, { restartPolicy: 'OnFailure' }),
    },
    'a deadline in a DaemonSet': daemonSet({}, 'spec.template.spec.activeDeadlineSeconds', {
      activeDeadlineSeconds: 5,
    }),
  },
});

const noSize = { volumeClaimTemplates: [claimTemplate('0')] };
const badDns = statefulSet({}, 'spec.template.spec.dnsPolicy', { dnsPolicy: 'Cluster' });

ruleTable('kubernetes/stateful-set', {
  valid: { 'a host name, which the controller overwrites': statefulSet({}, undefined, { hostname: 'A.b' }) },
  invalid: {
    'a service name with a dot from 1.33': on('1.33', statefulSet({ serviceName: 'a.b' }, 'spec.serviceName')),
    'a claim of no size from 1.34': statefulSet(noSize, 'spec.volumeClaimTemplates[0].spec.resources.requests.storage'),
    'a claim of no size before, as a warning': { ...on('1.33', statefulSet(noSize)), severity: 'warning' },
    'an unknown retention': statefulSet({ persistentVolumeClaimRetentionPolicy: { whenScaled: 'Keep' } }),
  },
});

ruleTable('kubernetes/pod-dns', {
  invalid: {
    'a fault in a StatefulSet’s pod from 1.34': badDns,
    'the same before, as a warning': { ...on('1.33', badDns), severity: 'warning', message: 'no new pod starts' },
  },
});
