import { changesAt } from '../../rules/changes.js';
import type { Change } from '../../rules/rule.js';
import type { Forecaster } from '../forecaster.js';
import { NO_RESTART } from './controllers.js';
import { describeCause, templateChanges } from './template-changes.js';

/** Whether this change suspends it or resumes it. */
function suspension({ old, object }: Change): 'suspends' | 'resumes' | undefined {
  const [before, after] = [old?.at('spec.suspend').value, object.at('spec.suspend').value];
  if (after === true && before !== true) return 'suspends';
  return after === false && before === true ? 'resumes' : undefined;
}

export const job: Forecaster = {
  kinds: ['batch/Job'],
  describe(change) {
    const step = suspension(change);
    if (!change.old) return [step ? 'Waits until it is resumed.' : 'Runs as soon as it is applied.'];
    if (step === 'suspends') return ['Is suspended: any pods that it still runs are stopped.'];
    return [step ? 'Resumes, unless it has finished.' : 'Does not run again.'];
  },
};

export const cronJob: Forecaster = {
  kinds: ['batch/CronJob'],
  describe(change) {
    const spec = change.object.get('spec');
    const step = suspension(change);
    if (step === 'suspends') return ['Is suspended: no new Job starts.'];
    const [schedule, zone] = [spec.get('schedule'), spec.get('timeZone')];
    const timing = `on the schedule ${schedule.shown}${zone.present ? ` in ${zone.shown}` : ''}`;
    const retimed = !change.old || changesAt(change, schedule.path).length + changesAt(change, zone.path).length > 0;
    const changes = templateChanges(change, 'spec.jobTemplate');
    return [
      ...(step ? [`Resumes ${timing}, and may start a missed run at once.`] : []),
      ...(retimed && !step && !spec.get('suspend').isTrue ? [`Runs ${timing}.`] : []),
      ...(changes.length > 0
        ? [`From the next run on, ${describeCause(changes)}. Jobs that already exist stay as they are.`]
        : []),
    ];
  },
};

export const pod: Forecaster = {
  kinds: ['Pod'],
  describe(change) {
    if (!change.old) return [];
    const images = changesAt(change, 'spec.containers').filter(({ after }) => after.key === 'image');
    const subject = images.length === 1 ? 'A container restarts' : 'Containers restart';
    return [images.length > 0 ? `${subject} in place because ${describeCause(images)}.` : NO_RESTART];
  },
};
