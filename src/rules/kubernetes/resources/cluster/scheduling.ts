import { dnsLabel } from '../../../../formats/names.js';
import { getOwn } from '../../../../manifest/json.js';
import { oneOf } from '../../../expect.js';
import { createRule } from '../../../rule.js';
import { requiredFormat, unset } from '../../common/expect.js';
import { checkLabels } from '../../common/labels.js';
import { checkOverhead } from '../../pod/resources.js';
import { checkTolerations } from '../../pod/tolerations.js';
import { example } from '../example.js';
import { distinct } from '../expect.js';

const HIGHEST_PRIORITY = 1_000_000_000;
const SYSTEM_PRIORITIES = { 'system-cluster-critical': 2_000_000_000, 'system-node-critical': 2_000_001_000 };

export const priorityClass = createRule({
  id: 'kubernetes/priority-class',
  kinds: ['scheduling.k8s.io/PriorityClass'],
  remedy: 'Choose another name, value or policy.',
  docs: {
    summary: "A PriorityClass stays clear of the system's names and values.",
    why: 'Names that start with `system-`, and values above one billion, are kept for the two built-in classes.',
    example: { head: example('scheduling.k8s.io/v1 PriorityClass', 'system-batch', '\nvalue: 1000') },
  },
  check({ id, object }, report) {
    const value = object.get('value');
    const fixed = getOwn(SYSTEM_PRIORITIES, id.name);
    oneOf(object.get('preemptionPolicy'), report, ['PreemptLowerPriority', 'Never']);
    if (fixed !== undefined) {
      if (value.value !== fixed) report(value, `is ${value.shown}, but must be ${fixed} for this built-in class`);
      unset(object.get('globalDefault'), report, 'on a built-in class');
    } else if (id.name.startsWith('system-')) {
      report(object.at('metadata.name'), 'starts with "system-", which is kept for the built-in classes');
    } else if ((value.number ?? 0) > HIGHEST_PRIORITY) {
      report(value, `is ${value.shown}, but must be at most ${HIGHEST_PRIORITY}`);
    }
  },
});

export const runtimeClass = createRule({
  id: 'kubernetes/runtime-class',
  kinds: ['node.k8s.io/RuntimeClass'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A RuntimeClass names its handler, and has a valid overhead and scheduling.',
    why: "The handler is a DNS label. The overhead is checked as a container's limits are, and the tolerations as a pod's, but none may repeat another.",
    example: { head: example('node.k8s.io/v1 RuntimeClass', 'gvisor', '\nhandler: io.containerd.runsc.v1') },
  },
  check({ object }, report) {
    const tolerations = object.at('scheduling.tolerations');
    requiredFormat(object.get('handler'), report, dnsLabel);
    checkOverhead(object.at('overhead.podFixed'), report);
    checkLabels(object.at('scheduling.nodeSelector'), report);
    checkTolerations(tolerations, report);
    distinct(tolerations.items, report, 'key, operator, value and effect', (toleration) =>
      ['key', 'operator', 'value', 'effect'].map((key) => toleration.get(key).value),
    );
  },
});
