import { labelValue, qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, oneOf } from '../../expect.js';
import type { Report } from '../../rule.js';
import { examplePod, type PodCheck } from './pod.js';

export const tolerations: PodCheck = {
  id: 'kubernetes/toleration',
  remedy: 'Correct the toleration.',
  docs: {
    summary: 'A toleration’s key, operator, value and effect fit together.',
    why: `\`Exists\` takes no value, and is the only operator for an empty key. \`tolerationSeconds\` goes only with the
effect \`NoExecute\`.`,
    example: examplePod({ spec: 'tolerations:\n  - key: dedicated\n    operator: Exists\n    value: batch' }),
  },
  check: ({ spec }, report) => checkTolerations(spec.get('tolerations'), report),
};

export function checkTolerations(list: Field, report: Report): void {
  for (const toleration of list.items) {
    const [key, operator, value] = [toleration.get('key'), toleration.get('operator'), toleration.get('value')];
    const effect = toleration.get('effect');
    hasFormat(key, report, qualifiedName);
    if (operator.value === 'Exists') {
      const remedy = 'Write Equal to tolerate only that value, or remove the value to tolerate any.';
      if (!value.empty) report(operator, `is Exists, which takes no value, but value is ${value.shown}`, { remedy });
    } else if (key.empty) report(operator, `is ${operator.shown}, but must be Exists when there is no key`);
    else if (oneOf(operator, report, ['', 'Equal', 'Exists'])) hasFormat(value, report, labelValue);
    if (toleration.get('tolerationSeconds').present && effect.value !== 'NoExecute') {
      report(effect, `is ${effect.shown}, but must be NoExecute when tolerationSeconds is set`);
    } else oneOf(effect, report, ['', 'NoSchedule', 'PreferNoSchedule', 'NoExecute']);
  }
}
