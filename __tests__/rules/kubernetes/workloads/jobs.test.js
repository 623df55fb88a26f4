import { ruleTable } from '../../../support/check.js';
import { cronJob, job, on, template } from '../../../support/workloads.js';

const INDEXED = { completionMode: 'Indexed', completions: 5 };
const ofJob = (spec, leaf) => ({ head: job(spec), path: leaf && `spec.${leaf}` });
const ofCron = (spec, leaf) => ({ head: cronJob(spec), path: leaf && `spec.${leaf}` });

ruleTable('kubernetes/job', {
  valid: {
    'Indexed with the default completions': ofJob({ completionMode: 'Indexed' }),
    'any manager where the field is dropped': on('1.31', ofJob({ managedBy: 'queue' })),
  },
  invalid: {
    'Indexed in a CronJob, which has no default': ofCron(
      { jobTemplate: { spec: job({ completionMode: 'Indexed' }).spec } },
      'jobTemplate.spec.completions',
    ),
    'a manager without a domain': ofJob({ managedBy: 'queue' }, 'managedBy'),
    'more failed indexes than there are': ofJob(
      { ...INDEXED, backoffLimitPerIndex: 0, maxFailedIndexes: 6 },
      'maxFailedIndexes',
    ),
    'a large Job without a cap on failures': ofJob(
      { ...INDEXED, completions: 100_001, backoffLimitPerIndex: 0 },
      'maxFailedIndexes',
    ),
  },
});

ruleTable('kubernetes/job-name', {
  valid: {
    'a Job of 63': { head: job({}, {}, 'a'.repeat(63)) },
    'a CronJob of 52': { head: cronJob({}, 'a'.repeat(52)) },
  },
  invalid: {
    'a Job of 64': { head: job({}, {}, 'a'.repeat(64)), path: 'metadata.name' },
    'a CronJob of 53': { head: cronJob({}, 'a'.repeat(53)), path: 'metadata.name' },
    'a dot in an indexed Job': { head: job(INDEXED, {}, 'v1.2'), path: 'metadata.name' },
  },
});

const selector = { matchLabels: { app: 'cart' } };
const labelled = (labels) => ({ template: template({ restartPolicy: 'Never' }, { labels }) });

ruleTable('kubernetes/job-selector', {
  valid: {
    'a manual selector': ofJob({ manualSelector: true, selector }),
    'the Job’s own name as a label': ofJob(labelled({ 'job-name': 'cart' })),
  },
  invalid: {
    'a selector that is not manual': ofJob({ selector }, 'selector.matchLabels.app'),
    'manual without a selector': ofJob({ manualSelector: true }, 'selector'),
    'the uid of another Job': ofJob(labelled({ 'controller-uid': 'abc' }), 'template.metadata.labels.controller-uid'),
  },
});

const failing = (rule, leaf) =>
  ofJob({ podFailurePolicy: { rules: [{ action: 'FailJob', ...rule }] } }, leaf && `podFailurePolicy.rules[0].${leaf}`);
const codes = (operator, values, leaf) => failing({ onExitCodes: { operator, values } }, leaf);

ruleTable('kubernetes/pod-failure-policy', {
  valid: {
    'NotIn with 0': codes('NotIn', [0, 1]),
    'a condition': failing({ onPodConditions: [{ type: 'DisruptionTarget' }] }),
  },
  invalid: {
    'In with 0': codes('In', [0], 'onExitCodes.values[0]'),
    'codes out of order': codes('In', [2, 1], 'onExitCodes.values[1]'),
    'nothing to match': failing({}),
  },
});

const succeeding = (rule, leaf) =>
  ofJob({ ...INDEXED, successPolicy: { rules: [rule] } }, leaf && `successPolicy.rules[0].${leaf}`);

ruleTable('kubernetes/success-policy', {
  valid: { 'all listed indexes': succeeding({ succeededIndexes: '0,2-4', succeededCount: 4 }) },
  invalid: {
    'more than are listed': succeeding({ succeededIndexes: '0,2-4', succeededCount: 5 }, 'succeededCount'),
    'an index past the last': succeeding({ succeededIndexes: '5' }, 'succeededIndexes'),
    'a range of one': succeeding({ succeededIndexes: '1-1' }, 'succeededIndexes'),
    'ranges that overlap': succeeding({ succeededIndexes: '0-2,2' }, 'succeededIndexes'),
  },
});

ruleTable('kubernetes/cron-schedule', {
  valid: {
    'an old name of a zone': ofCron({ timeZone: 'US/Pacific' }),
    'an offset zone': ofCron({ timeZone: 'Etc/GMT+5' }),
  },
  invalid: {
    seconds: { ...ofCron({ schedule: '0 0 3 * * *' }, 'schedule'), message: 'it has 6 fields' },
    'a zone in the schedule': ofCron({ schedule: 'CRON_TZ=UTC 0 3 * * *' }, 'schedule'),
    'a zone in lower case': { ...ofCron({ timeZone: 'europe/paris' }, 'timeZone'), message: 'Write Europe/Paris.' },
    'an abbreviation': ofCron({ timeZone: 'PST' }, 'timeZone'),
    'the local zone': ofCron({ timeZone: 'Local' }, 'timeZone'),
  },
});
