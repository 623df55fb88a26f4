import { ruleTable } from '../../../support/check.js';
import { APP, claimTemplate, job, on, pod, workload } from '../../../support/workloads.js';

const update = (make) => (before, after, path) => ({ base: make(before), head: make(after), path });
const statefulSet = update((spec) => workload('StatefulSet', spec));
const jobSpec = update((spec) => job(spec));
const podSpec = update((spec) => pod(spec));
const claims = (storage) => ({ volumeClaimTemplates: [claimTemplate(storage)] });
const indexed = (completions, parallelism) => ({ completionMode: 'Indexed', completions, parallelism });
const image = (name) => ({ containers: [{ ...APP, image: name }] });
const gated = { schedulingGates: [{ name: 'quota' }] };

ruleTable('kubernetes/immutable-field', {
  valid: {
    'a claim size in other units': statefulSet(claims('1Gi'), claims('1024Mi')),
    'a default that is written out': statefulSet({}, { podManagementPolicy: 'OrderedReady' }),
    'a history limit from 1.33': on('1.33', statefulSet({}, { revisionHistoryLimit: 3 })),
    'an indexed Job that scales in tandem': jobSpec(indexed(2, 2), indexed(4, 4)),
    'a Job’s parallelism': jobSpec({ completions: 4 }, { completions: 4, parallelism: 2 }),
    'a Pod’s image': podSpec({}, image('cart:2')),
    'a node selector on a gated Pod': podSpec(gated, { ...gated, nodeSelector: { a: 'b' } }),
  },
  invalid: {
    'a claim size': {
      ...statefulSet(claims('1Gi'), claims('2Gi'), 'spec.volumeClaimTemplates[0].spec.resources.requests.storage'),
      message: '--cascade=orphan',
    },
    'a history limit before 1.33': on(
      '1.32',
      statefulSet({}, { revisionHistoryLimit: 3 }, 'spec.revisionHistoryLimit'),
    ),
    'completions alone': jobSpec(indexed(2, 2), indexed(4, 2), 'spec.completions'),
    'a Job’s image': { base: job(), head: job({}, image('cart:2')), message: 'changes from "cart:1" to "cart:2"' },
    'the nodes of a suspended Job, as a warning': {
      base: job({ suspend: true }),
      head: job({ suspend: true }, { nodeSelector: { a: 'b' } }),
      severity: 'warning',
      message: 'whether this suspended Job has ever run',
    },
    'a Pod’s command': podSpec({}, { containers: [{ ...APP, command: ['sh'] }] }, 'spec.containers[0].command[0]'),
    'a node selector on another Pod': podSpec({}, { nodeSelector: { a: 'b' } }, 'spec.nodeSelector.a'),
  },
});

const tolerating = (...keys) => ({ tolerations: keys.map((key) => ({ key, operator: 'Exists' })) });
const onNodes = (...keys) => {
  const nodeSelectorTerms = [{ matchExpressions: keys.map((key) => ({ key, operator: 'Exists' })) }];
  return {
    ...gated,
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
  };
};

ruleTable('kubernetes/pod-update', {
  valid: {
    'a shorter deadline': podSpec({ activeDeadlineSeconds: 60 }, { activeDeadlineSeconds: 30 }),
    'another toleration': podSpec(tolerating('a'), tolerating('b', 'a')),
    'narrower nodes while gated': podSpec(onNodes('a'), onNodes('a', 'b')),
    'a gate that is removed': podSpec(gated, { schedulingGates: [] }),
  },
  invalid: {
    'a longer deadline': podSpec(
      { activeDeadlineSeconds: 60 },
      { activeDeadlineSeconds: 61 },
      'spec.activeDeadlineSeconds',
    ),
    'a lost toleration': podSpec(tolerating('a', 'b'), tolerating('a'), 'spec.tolerations'),
    'other nodes while gated': podSpec(onNodes('a'), onNodes('b')),
    'a new gate': podSpec({}, gated, 'spec.schedulingGates[0].name'),
  },
});
