import { QUANTITY_UNIT } from '../../../formats/quantity.js';
import type { Field } from '../../../manifest/field.js';
import type { Report } from '../../rule.js';
import { unset } from '../common/expect.js';
import { isHugePages, storedAmount } from '../common/quantities.js';
import { examplePod, isInit, loosenedSince, type Pod, type PodCheck } from './pod.js';
import { checkRequirements } from './resources.js';

export const podResources: PodCheck = {
  id: 'kubernetes/pod-resources',
  remedy: 'Raise what the pod has as a whole, or lower what its containers have.',
  docs: {
    summary: 'Resources set for the pod as a whole cover those of its containers.',
    why: `From Kubernetes 1.34, \`spec.resources\` may set CPU, memory and huge pages for the whole pod. Its requests must
cover what the containers request at any one time, and no container's limit may be above the pod's.`,
    example: examplePod({
      container: 'resources:\n  limits:\n    memory: 2Gi',
      spec: 'resources:\n  limits:\n    memory: 1Gi',
    }),
  },
  check(pod, report) {
    const resources = pod.spec.get('resources');
    if (!resources.present || !loosenedSince(pod, '1.34')) return;
    const [requests, limits] = [resources.get('requests'), resources.get('limits')];
    unset(resources.get('claims'), report, 'for the pod as a whole');
    for (const amount of [...limits.entries, ...requests.entries]) {
      if (amount.name === 'cpu' || amount.name === 'memory' || isHugePages(amount.name)) continue;
      report(amount, 'cannot be set for the pod as a whole: only cpu, memory and hugepages-<size> can');
    }
    checkRequirements(resources, report);
    for (const request of requests.entries) checkCovers(request, 'requests', pod, report);
    for (const limit of limits.entries) {
      if (isHugePages(limit.name)) checkCovers(limit, 'limits', pod, report);
      // A Pod's missing request defaults to that of its containers, and must then fit under the limit.
      else if (pod.bare && !requests.get(limit.name).present) checkCovers(limit, 'requests', pod, report);
      checkContainerLimits(limit, pod, report);
    }
  },
};

function checkCovers(amount: Field, side: 'requests' | 'limits', pod: Pod, report: Report): void {
  const needed = peak(pod, side, amount.name);
  if ((storedAmount(amount) ?? needed) >= needed) return;
  const total = Number(needed) / Number(QUANTITY_UNIT);
  report(amount, `is ${amount.shown}, but the ${side} of the containers add up to ${total}`);
}

/** Sidecars keep running beside all that starts after them; other init containers run one at a time. */
function peak({ containers }: Pod, side: 'requests' | 'limits', resource: string): bigint {
  let running = 0n;
  let most = 0n;
  for (const container of containers) {
    const now = running + (storedAmount(container.at(['resources', side, resource])) ?? 0n);
    if (now > most) most = now;
    if (!isInit(container) || container.get('restartPolicy').value === 'Always') running = now;
  }
  return most;
}

function checkContainerLimits(podLimit: Field, { spec }: Pod, report: Report): void {
  const most = storedAmount(podLimit);
  for (const container of spec.get('containers').items) {
    const limit = container.at(['resources', 'limits', podLimit.name]);
    if (most !== undefined && (storedAmount(limit) ?? most) > most) {
      report(limit, `is ${limit.shown}, which is above the pod's limit of ${podLimit.shown}`);
    }
  }
}
