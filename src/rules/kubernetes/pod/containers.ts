import { dnsLabel } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { forbidden, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, requiredOneOf, uniqueBy, unset } from '../common/expect.js';
import { examplePod, isInit, loosenedSince, type Pod, type PodCheck } from './pod.js';

const SIDECAR_ONLY = ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'];
export const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];

export const containers: PodCheck = {
  id: 'kubernetes/container',
  remedy: 'Correct the container.',
  docs: {
    summary: 'A pod has at least one container, and each has a unique name, an image and valid policies.',
    why: `Names are DNS labels, and init containers share them with the others. Only an init container may have a
\`restartPolicy\`, and only one with \`restartPolicy: Always\` (a sidecar) may have probes or hooks. Ephemeral containers
are added to a running Pod by \`kubectl debug\`, and never by a manifest.`,
    example: examplePod({ container: 'imagePullPolicy: always' }),
  },
  check(pod, report) {
    required(pod.spec.get('containers'), report);
    forbidden(pod.spec.get('ephemeralContainers'), report, 'in a manifest');
    // The server blames the init container where two share a name.
    uniqueBy([...pod.spec.get('containers').items, ...pod.spec.get('initContainers').items], 'name', report);
    for (const container of pod.containers) {
      requiredFormat(container.get('name'), report, dnsLabel);
      checkImage(container, pod, report);
      oneOf(container.get('imagePullPolicy'), report, PULL_POLICIES);
      oneOf(container.get('terminationMessagePolicy'), report, ['File', 'FallbackToLogsOnError']);
      checkResizePolicy(container, pod, report);
      if (isInit(container)) checkInitContainer(container, pod, report);
      else unset(container.get('restartPolicy'), report, 'outside initContainers');
    }
  },
};

function checkImage(container: Field, pod: Pod, report: Report): void {
  const image = container.get('image');
  if (!pod.imageOptional?.(container)) required(image, report);
  const trimmed = image.string.trim();
  if (pod.bare && trimmed !== image.string) {
    report(image, `is ${image.shown}, but must not start or end with white space`, { fix: { set: trimmed } });
  }
}

function checkInitContainer(container: Field, pod: Pod, report: Report): void {
  const policy = container.get('restartPolicy');
  oneOf(policy, report, ['Always']);
  if (policy.value !== 'Always' && !policy.unknown) {
    for (const key of SIDECAR_ONLY) {
      unset(container.get(key), report, 'on an init container without restartPolicy: Always');
    }
  }
  if (!loosenedSince(pod, '1.33')) forbidden(container.get('resizePolicy'), report, 'on an init container');
}

function checkResizePolicy(container: Field, pod: Pod, report: Report): void {
  const policies = container.get('resizePolicy').items;
  uniqueBy(policies, 'resourceName', report);
  for (const policy of policies) {
    const restart = policy.get('restartPolicy');
    requiredOneOf(policy.get('resourceName'), report, ['cpu', 'memory']);
    requiredOneOf(restart, report, ['NotRequired', 'RestartContainer']);
    if (restart.value === 'RestartContainer' && pod.spec.get('restartPolicy').value === 'Never') {
      report(restart, `is ${restart.shown}, but must be NotRequired when the pod's restartPolicy is Never`);
    }
  }
}
