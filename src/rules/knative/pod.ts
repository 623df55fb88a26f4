import { startsWith, type Field } from '../../manifest/field.js';
import { skipsDefaults } from '../../schema/knative/defaults.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { checkPodTemplate, type PodHost } from '../kubernetes/pod/host.js';
import type { Report } from '../rule.js';
import { container, environment } from './containers.js';
import { service } from './examples.js';
import { featureFlag, unsupportedField } from './fields.js';
import { specRule } from './knative-rule.js';
import { probe } from './probes.js';
import { volume, volumeMount } from './volumes.js';

// Knative writes the ports and the probes of the pod itself.
const REWRITTEN = ['ports', 'readinessProbe', 'livenessProbe.httpGet.port', 'livenessProbe.tcpSocket.port']
  .concat('startupProbe.httpGet.port', 'startupProbe.tcpSocket.port')
  .map((path) => `spec.containers.*.${path}`);

const host: PodHost = {
  templates: ({ object }) => [revisionOf(object)],
  skip: [...REWRITTEN, 'spec.restartPolicy'],
};

export const refusedPod = specRule({
  id: 'knative/refused-pod',
  releases: { system: 'knative', from: '0.19' },
  severity: 'warning',
  consequence: 'Knative accepts it, but Kubernetes will refuse the pods, so the Revision never becomes ready.',
  remedy: 'Correct the field.',
  docs: {
    summary: "A Revision's pods are valid for Kubernetes too.",
    why: "Knative's webhook checks only a part of what Kubernetes asks of a pod. A request above its limit, or a container name that is no DNS label, passes the sync and fails when the controller makes the Revision's Deployment.",
    example: { head: service({ container: 'resources:\n  requests:\n    memory: 2Gi\n  limits:\n    memory: 1Gi' }) },
  },
  check(_spec, report, cluster, change) {
    // Such an update makes no pods.
    if (skipsDefaults(change.object, change.old, cluster)) return;
    const found: Parameters<Report>[] = [];
    checkPodTemplate(host, change, (...finding) => found.push(finding));
    if (found.length === 0) return;
    const refused: Field[] = [];
    const note: Report = (field, _what, details) => void (details?.dependsOn ?? refused.push(field));
    for (const rule of [unsupportedField, featureFlag, container, environment, probe, volume, volumeMount]) {
      rule.check?.(change, note);
    }
    const overlap = (a: Field, b: Field) => startsWith(a.path, b.path) || startsWith(b.path, a.path);
    for (const [field, what, details] of found) {
      if (!refused.some((other) => overlap(field, other))) report(field, what, details);
    }
  },
});
