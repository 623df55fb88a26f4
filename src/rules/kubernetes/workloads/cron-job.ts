import { cronFault } from '../../../formats/cron.js';
import { isTimeZone, timeZoneMeantBy } from '../../../formats/time-zone.js';
import type { Field } from '../../../manifest/field.js';
import { oneOf, required } from '../../expect.js';
import { createRule, type Report } from '../../rule.js';
import { nonNegativeMembers } from '../common/expect.js';
import { exampleWorkload } from './examples.js';

export const cronSchedule = createRule({
  id: 'kubernetes/cron-schedule',
  kinds: ['batch/CronJob'],
  remedy: 'Write five fields (minute, hour, day of the month, month, day of the week), or a shorthand such as @daily.',
  docs: {
    summary: 'A CronJob has a valid schedule, and a time zone of the IANA database.',
    why: `A schedule has five fields and no seconds. Sunday is 0 and never 7, and \`L\`, \`W\` and \`#\` mean nothing.
\`TZ=\` and \`CRON_TZ=\` are refused unless the live schedule has one. The name of a time zone is case-sensitive.`,
    example: { head: exampleWorkload('CronJob', { spec: 'schedule: 0 3 * * 7' }) },
  },
  check({ object, old }, report) {
    const [schedule, zone] = [object.at('spec.schedule'), object.at('spec.timeZone')];
    const fault = required(schedule, report) && cronFault(schedule.string);
    const liveSchedule = old?.at('spec.schedule');
    if (fault) report(schedule, `is ${schedule.shown}, but ${fault}`);
    else if (schedule.string.includes('TZ') && (zone.present || !liveSchedule?.string.includes('TZ'))) {
      report(schedule, 'must not name a time zone', { remedy: 'Name the zone in spec.timeZone alone.' });
    }
    if (zone.present && zone.value !== old?.at('spec.timeZone').value) checkTimeZone(zone, report);
  },
});

function checkTimeZone(zone: Field, report: Report): void {
  if (isTimeZone(zone.string)) return;
  const meant = timeZoneMeantBy(zone.string);
  report(zone, `is ${zone.shown}, which is no time zone`, {
    remedy: meant ? `Write ${meant}.` : 'Use a name of the IANA database, such as Europe/Paris or Etc/UTC.',
    fix: meant === undefined ? undefined : { set: meant },
  });
}

export const cronJobSettings = createRule({
  id: 'kubernetes/cron-job',
  kinds: ['batch/CronJob'],
  remedy: 'Correct the setting.',
  docs: {
    summary: 'A CronJob has a known `concurrencyPolicy`, and no negative deadline or history limit.',
    why: 'The policy is `Allow`, `Forbid` or `Replace`.',
    example: { head: exampleWorkload('CronJob', { spec: 'schedule: 0 3 * * *\nconcurrencyPolicy: Deny' }) },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    oneOf(spec.get('concurrencyPolicy'), report, ['Allow', 'Forbid', 'Replace']);
    nonNegativeMembers(spec, report, [
      'startingDeadlineSeconds',
      'successfulJobsHistoryLimit',
      'failedJobsHistoryLimit',
    ]);
  },
});
