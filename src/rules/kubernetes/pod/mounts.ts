import { groupBy } from '../../../collections.js';
import { didYouMean } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { forbidden, hasFormat, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, uniqueBy } from '../common/expect.js';
import { pathWithoutBacksteps, relativePath } from '../common/names.js';
import { examplePod, named, type Pod, type PodCheck } from './pod.js';

export const mounts: PodCheck = {
  id: 'kubernetes/volume-mount',
  remedy: 'Correct the mount, or add the volume that it names.',
  docs: {
    summary: 'A mount or a device names a volume of the pod, and has a path of its own.',
    why: `In a StatefulSet, each of the \`volumeClaimTemplates\` counts as a volume. A \`subPath\` is relative. A block
device needs a claim, and \`Bidirectional\` propagation needs a privileged container.`,
    example: examplePod({ container: 'volumeMounts:\n  - name: settings\n    mountPath: /etc/cart' }),
  },
  check(pod, report) {
    const findVolume = volumeFinder(pod, report);
    for (const container of pod.containers) {
      const mounted = container.get('volumeMounts').items;
      const devices = container.get('volumeDevices').items;
      uniqueBy(mounted, 'mountPath', report);
      uniqueBy(devices, 'name', report);
      uniqueBy(devices, 'devicePath', report);
      for (const mount of mounted) {
        findVolume(mount.get('name'));
        checkMount(mount, container, report);
      }
      for (const device of devices) checkDevice(device, findVolume(device.get('name')), mounted, report);
    }
  },
};

/** Finds the volume of a name, or a claim template's metadata, and reports a name that has none. */
function volumeFinder({ spec, claimTemplates = [] }: Pod, report: Report): (name: Field) => Field | undefined {
  const volumes = [...claimTemplates.map((claim) => claim.get('metadata')), ...spec.get('volumes').items];
  const byName = groupBy(volumes, (volume) => volume.get('name').string);
  return (name) => {
    if (!required(name, report) || spec.get('volumes').unknown) return undefined;
    const volume = byName.get(name.string)?.[0] ?? named(volumes, name.string);
    if (!volume) reportMissing(name, volumes, report);
    return volume;
  };
}

function reportMissing(name: Field, volumes: readonly Field[], report: Report): void {
  const names = volumes.map((candidate) => candidate.get('name'));
  const meant = didYouMean(
    name.string,
    names.map((candidate) => candidate.string),
  );
  const remedy = meant && `Did you mean ${names.find((candidate) => candidate.string === meant)?.shown}?`;
  report(name, `is ${name.shown}, but the pod has no volume of that name`, remedy ? { remedy } : undefined);
}

function checkMount(mount: Field, container: Field, report: Report): void {
  const subPath = mount.get('subPath');
  const propagation = mount.get('mountPropagation');
  required(mount.get('mountPath'), report);
  hasFormat(subPath, report, relativePath);
  hasFormat(mount.get('subPathExpr'), report, relativePath);
  if (!subPath.empty) forbidden(mount.get('subPathExpr'), report, `together with subPath (${subPath.shown})`);
  oneOf(propagation, report, ['None', 'HostToContainer', 'Bidirectional']);
  if (propagation.value === 'Bidirectional') {
    const privileged = container.at('securityContext.privileged');
    if (!privileged.isTrue && !privileged.unknown)
      report(propagation, 'is Bidirectional, which needs a privileged container');
  }
  checkRecursiveReadOnly(mount, report);
}

function checkRecursiveReadOnly(mount: Field, report: Report): void {
  const recursive = mount.get('recursiveReadOnly');
  if (!recursive.present || recursive.value === 'Disabled') return;
  if (!oneOf(recursive, report, ['Disabled', 'IfPossible', 'Enabled'])) return;
  const [readOnly, propagation] = [mount.get('readOnly'), mount.get('mountPropagation')];
  if (!readOnly.isTrue) report(recursive, `needs readOnly to be true, but it is ${readOnly.shown}`);
  if (propagation.present && propagation.value !== 'None') {
    report(recursive, `needs mountPropagation to be None, but it is ${propagation.shown}`);
  }
}

function checkDevice(device: Field, volume: Field | undefined, mounted: readonly Field[], report: Report): void {
  const [name, path] = [device.get('name'), device.get('devicePath')];
  const isClaim = (found: Field) =>
    found.key === 'metadata' || found.get('persistentVolumeClaim').present || found.get('ephemeral').present;
  if (volume && !volume.get('name').unknown && !isClaim(volume)) {
    report(name, `is ${name.shown}, but only a persistentVolumeClaim or an ephemeral volume can be a block device`);
  }
  requiredFormat(path, report, pathWithoutBacksteps);
  if (mounted.some((mount) => mount.get('name').value === name.value)) {
    report(name, `is ${name.shown}, which this container also mounts`);
  }
  if (mounted.some((mount) => mount.get('mountPath').value === path.value)) {
    report(path, `is ${path.shown}, where this container also mounts a volume`);
  }
}
