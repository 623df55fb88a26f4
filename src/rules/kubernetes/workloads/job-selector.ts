import { labelValue } from '../../../formats/names.js';
import { Field } from '../../../manifest/field.js';
import { JOB_NAME_LABELS, JOB_UID, JOB_UID_LABELS } from '../../../schema/kubernetes/defaults/workloads.js';
import { createRule, type Report } from '../../rule.js';
import { unset } from '../common/expect.js';
import { checkLabelSelector, unmetRequirements } from '../common/selectors.js';
import { checkSelectsTemplate } from './controllers.js';
import { exampleWorkload } from './examples.js';
import { JOB_KINDS, jobSpecOf } from './job.js';

export const jobSelector = createRule({
  id: 'kubernetes/job-selector',
  kinds: JOB_KINDS,
  remedy: 'Leave the selector, and the labels job-name and controller-uid, to the server.',
  docs: {
    summary: 'A Job leaves its selector to the server, unless it has `manualSelector: true`.',
    why: `The server selects a Job's pods by the Job's uid, and labels them with its name and uid. A Job that was exported
from a cluster carries the uid of the old one. A CronJob can have no selector of its own at all.`,
    example: { head: exampleWorkload('Job', { spec: 'selector:\n  matchLabels:\n    app: cart' }) },
  },
  check(change, report) {
    const spec = jobSpecOf(change);
    const [selector, manual] = [spec.get('selector'), spec.get('manualSelector')];
    const labels = spec.at('template.metadata.labels');
    if (change.id.kind === 'CronJob') {
      unset(selector, report, 'in a CronJob');
      if (manual.isTrue) report(manual, 'must not be true in a CronJob');
    } else if (manual.isTrue) {
      const remedy = 'Give the Job a selector that matches the labels of its pod template.';
      if (!selector.present) report(selector, 'is required when manualSelector is true', { remedy });
      checkSelectsTemplate(selector, labels, (field, what, details) => report(field, what, { remedy, ...details }));
    } else if (!manual.unknown) checkGenerated(selector, labels, change.id.name, report);
  },
});

function checkGenerated(selector: Field, labels: Field, name: string, report: Report): void {
  const nameIsKnown = name !== '' && labelValue.test(name);
  const generated = new Field(
    Object.fromEntries([
      ...JOB_UID_LABELS.map((key) => [key, JOB_UID] as const),
      ...JOB_NAME_LABELS.map((key) => [key, name] as const),
    ]),
  );
  for (const expected of generated.entries) {
    const label = labels.get(expected.name);
    if (label.value === expected.value || (expected.value === name && !nameIsKnown)) continue;
    report(label, `is ${label.shown}, but must be the Job's own ${expected.value === name ? 'name' : 'uid'}`);
  }
  checkLabelSelector(selector, report);
  const unmet = [...unmetRequirements(selector, generated), ...unmetRequirements(selector, labels)];
  const [first] = unmet;
  if (first) report(first, 'must not be set unless manualSelector is true');
}
