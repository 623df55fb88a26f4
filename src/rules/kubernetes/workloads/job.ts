import { dnsLabel } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { inRange, oneOf } from '../../expect.js';
import { createRule, type Change, type Report } from '../../rule.js';
import { nonNegativeMembers, optionalFormat, unset } from '../common/expect.js';
import { domainPrefixedPath } from '../common/names.js';
import { exampleWorkload } from './examples.js';

export const JOB_KINDS = ['batch/Job', 'batch/CronJob'];

const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
  'ttlSecondsAfterFinished',
];
// These keep the lists of indexes in a Job's status small.
const MOST_INDEXES = 100_000;
const MOST_INDEXES_OF_LARGE_JOB = 10_000;
// A Job's name becomes a label value, and a CronJob adds 11 characters to its own name to name a Job.
const LONGEST_JOB_NAME = 63;
const LONGEST_CRON_JOB_NAME = 52;

export function jobSpecOf({ id, object }: Change): Field {
  return object.at(id.kind === 'Job' ? 'spec' : 'spec.jobTemplate.spec');
}

export const jobSettings = createRule({
  id: 'kubernetes/job',
  kinds: JOB_KINDS,
  remedy: 'Correct the setting.',
  docs: {
    summary: 'A Job’s counts are not negative, and its settings for indexes go with `completionMode: Indexed`.',
    why: `An indexed Job needs \`completions\`. \`maxFailedIndexes\` needs \`backoffLimitPerIndex\`, and is at most
\`completions\`. With a \`podFailurePolicy\`, the \`podReplacementPolicy\` must be \`Failed\`.`,
    example: { head: exampleWorkload('Job', { spec: 'backoffLimitPerIndex: 1' }) },
  },
  check(change, report) {
    const spec = jobSpecOf(change);
    const mode = spec.get('completionMode');
    const managedBy = spec.get('managedBy');
    const replacements = spec.get('podFailurePolicy').present ? ['Failed'] : ['TerminatingOrFailed', 'Failed'];
    nonNegativeMembers(spec, report, COUNTS);
    oneOf(spec.get('podReplacementPolicy'), report, replacements);
    optionalFormat(managedBy, report, domainPrefixedPath);
    if (managedBy.string.length > 63) report(managedBy, 'must be at most 63 characters long');
    if (!oneOf(mode, report, ['NonIndexed', 'Indexed'])) return;
    if (mode.value === 'Indexed') return checkIndexed(spec, report);
    for (const key of ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy']) {
      unset(spec.get(key), report, 'unless completionMode is Indexed');
    }
  },
});

function checkIndexed(spec: Field, report: Report): void {
  const [completions, perIndex] = [spec.get('completions'), spec.get('backoffLimitPerIndex')];
  const maxFailed = spec.get('maxFailedIndexes');
  const isLarge = perIndex.present && (completions.number ?? 0) > MOST_INDEXES;
  const most = isLarge ? MOST_INDEXES_OF_LARGE_JOB : MOST_INDEXES;
  if (!completions.present) report(completions, 'is required when completionMode is Indexed');
  if (maxFailed.present && !perIndex.present) report(perIndex, 'is required when maxFailedIndexes is set');
  if (isLarge && !maxFailed.present) report(maxFailed, `is required with more than ${MOST_INDEXES} completions`);
  if ((spec.get('parallelism').number ?? 0) > 0) inRange(spec.get('parallelism'), report, 0, most);
  if ((maxFailed.number ?? 0) > 0) inRange(maxFailed, report, 0, Math.min(most, completions.number ?? most));
}

export const jobName = createRule({
  id: 'kubernetes/job-name',
  kinds: JOB_KINDS,
  remedy: 'Choose a shorter or plainer name.',
  docs: {
    summary: 'A Job’s name has at most 63 characters, and a CronJob’s at most 52.',
    why: `A Job's name becomes a label of its pods, and a CronJob names its Jobs by adding 11 characters to its own name.
An indexed Job's pods get the host name \`<name>-<index>\`, which must be a DNS label.`,
    example: {
      head: exampleWorkload('CronJob', { spec: 'schedule: 0 3 * * *' }).replace(
        'name: cart',
        'name: remove-the-carts-that-were-abandoned-more-than-a-week-ago',
      ),
    },
  },
  check({ id, object, old }, report) {
    const name = object.at('metadata.name');
    const spec = object.get('spec');
    const isCron = id.kind === 'CronJob';
    const longest = isCron ? LONGEST_CRON_JOB_NAME : LONGEST_JOB_NAME;
    const completions = spec.get('completionMode').value === 'Indexed' ? (spec.get('completions').number ?? 0) : 0;
    if (name.string.length > longest && (isCron ? !old : spec.get('manualSelector').value === false)) {
      report(name, `has ${name.string.length} characters, but a ${id.kind}'s name may have at most ${longest}`);
    } else if (completions > 0 && !name.empty && !dnsLabel.test(`${name.string}-${completions - 1}`)) {
      report(name, `followed by "-${completions - 1}" is the host name of a pod, which must be ${dnsLabel.expects}`);
    }
  },
});
