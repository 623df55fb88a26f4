import type { Field } from '../../../manifest/field.js';
import { inRange, oneOf } from '../../expect.js';
import { createRule, type Change, type Report } from '../../rule.js';
import { checkIntOrPercent, isZeroAmount } from '../common/int-or-percent.js';
import { exampleWorkload } from './examples.js';

export const updateStrategy = createRule({
  id: 'kubernetes/update-strategy',
  kinds: ['apps/Deployment', 'apps/DaemonSet', 'apps/StatefulSet'],
  remedy: 'Correct the strategy.',
  docs: {
    summary: 'An update strategy has a known type, and rolling settings that let an update go forward.',
    why: `\`maxSurge\` and \`maxUnavailable\` are counts or percentages, and not both 0. In a DaemonSet exactly one of them
is above 0, and \`maxUnavailable\` defaults to 1. A Deployment of type \`Recreate\` and a StatefulSet of type \`OnDelete\`
may have no \`rollingUpdate\`, not even the one that the server once filled in by default.`,
    example: {
      head: exampleWorkload('Deployment', {
        spec: 'strategy:\n  rollingUpdate:\n    maxSurge: 0\n    maxUnavailable: 0',
      }),
    },
  },
  check(change, report) {
    const { kind } = change.id;
    const strategy = change.object.get('spec').get(kind === 'Deployment' ? 'strategy' : 'updateStrategy');
    const [type, rolling] = [strategy.get('type'), strategy.get('rollingUpdate')];
    if (!oneOf(type, report, ['RollingUpdate', kind === 'Deployment' ? 'Recreate' : 'OnDelete'])) return;
    if (type.value !== 'RollingUpdate') {
      if (rolling.present && kind !== 'DaemonSet') reportNeedless(rolling, type, change, report);
    } else if (kind === 'StatefulSet') inRange(rolling.get('partition'), report, 0);
    else checkBounds(rolling, kind === 'DaemonSet', report);
  },
});

function reportNeedless(rolling: Field, type: Field, { written }: Change, report: Report): void {
  const when = `when the type is ${type.string}`;
  if (written.at(rolling.path).present) return report(rolling, `must not be set ${when}`, { remedy: 'Remove it.' });
  report(rolling, `stays on the live object, where the server filled it in, but must not be set ${when}`, {
    remedy: 'Remove it from the live object first, with a patch that sets the type and "rollingUpdate": null.',
  });
}

function checkBounds(rolling: Field, onePerNode: boolean, report: Report): void {
  const [unavailable, surge] = [rolling.get('maxUnavailable'), rolling.get('maxSurge')];
  const valid = [
    checkIntOrPercent(unavailable, report, 100),
    checkIntOrPercent(surge, report, onePerNode ? 100 : Infinity),
  ];
  if (valid.includes(false)) return;
  if (isZeroAmount(unavailable) && isZeroAmount(surge)) report(unavailable, 'must not be 0 when maxSurge is 0');
  if (onePerNode && !isZeroAmount(unavailable) && !isZeroAmount(surge)) {
    report(surge, `is ${surge.shown}, but must be 0 while maxUnavailable is ${unavailable.shown}`, {
      remedy: 'Set one of the two to 0.',
    });
  }
}
