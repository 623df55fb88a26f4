// What the server accepts, and then does not do as the author meant.
import { parseQuantity, QUANTITY_UNIT } from '../../../formats/quantity.js';
import type { Field } from '../../../manifest/field.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { gatedFields } from '../../../schema/kubernetes/defaults/workload-gates.js';
import { createRule, type Change } from '../../rule.js';
import { examplePod } from '../pod/pod.js';
import { templateOf, WORKLOAD_KINDS } from './neighbours.js';
import { POD_KINDS } from './pod-rules.js';

// `kubectl get` prints 1.2Gi as 1288490188800m, so only small amounts are slips.
const SMALLEST_MEANT = 1024n * 1024n * QUANTITY_UNIT;
const IN_BYTES = ['memory', 'ephemeral-storage', 'storage'];

export const millibytes = createRule({
  id: 'kubernetes/millibytes',
  kinds: [...WORKLOAD_KINDS, 'PodTemplate', 'PersistentVolumeClaim'],
  severity: 'warning',
  consequence: 'The server accepts it, and the workload gets next to nothing.',
  remedy: 'Write Mi for mebibytes, or M for megabytes.',
  docs: {
    summary: 'An amount of memory or storage is not written in `m`, which means thousandths of a byte.',
    why: '`m` is right for CPU. For memory, `700m` is 0.7 bytes: a container with that limit cannot start.',
    example: examplePod({ container: 'resources:\n  limits:\n    memory: 700m' }),
  },
  check(change, report) {
    for (const amount of amountsOfBytes(change)) {
      if (!amount.string.endsWith('m')) continue;
      const value = parseQuantity(amount.value) ?? 0n;
      if (value <= 0n || value >= SMALLEST_MEANT) continue;
      report(amount, `is ${amount.shown}, which is ${Number(value) / Number(QUANTITY_UNIT)} bytes`);
    }
  },
});

function amountsOfBytes({ id, written }: Change): Field[] {
  const spec =
    id.kind === 'PersistentVolumeClaim' ? written.get('spec') : templateOf(written, id.groupKind).get('spec');
  const claims = written.get('spec').get('volumeClaimTemplates').items;
  const amounts = spec.get('volumes').items.map((volume) => volume.get('emptyDir').get('sizeLimit'));
  for (const holder of [spec, ...containersOf(spec), ...claims.map((claim) => claim.get('spec'))]) {
    for (const list of holder.get('resources').entries) amounts.push(...IN_BYTES.map((name) => list.get(name)));
  }
  return amounts;
}

export const gatedField = createRule({
  id: 'kubernetes/gated-field',
  kinds: POD_KINDS,
  severity: 'warning',
  consequence: 'Unless the cluster turns that gate on, the server drops the field without a word.',
  remedy: 'Remove the field, or set versions.kubernetes to the release of the cluster.',
  docs: {
    summary: 'A workload uses no field whose feature gate is off by default.',
    why: `The API lists such a field before the feature is ready. The other rules judge the object as a server with
default gates stores it, which is without the field.`,
    example: examplePod({ spec: 'hostnameOverride: cart.example.com' }),
  },
  check({ id, written, releases }, report) {
    for (const { gate, field } of gatedFields(written, id.groupKind, releases.kubernetes)) {
      report(
        field,
        `needs the feature gate ${gate}, which is off by default in Kubernetes ${releases.kubernetes.toString()}`,
      );
    }
  },
});
