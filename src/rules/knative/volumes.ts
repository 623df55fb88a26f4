import { posix } from 'node:path';
import { dnsLabel } from '../../formats/names.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { allContainersOf, mayBeWritable } from '../../schema/knative/layout.js';
import { atMostOne, exactlyOne, oneOf, required, unique } from '../expect.js';
import { requiredFormat, requiredMembers } from '../kubernetes/common/expect.js';
import { nonNegativeQuantity } from '../kubernetes/common/quantities.js';
import type { Report } from '../rule.js';
import { PROJECTIONS, VOLUME_SOURCES, type Members } from './admitted-fields.js';
import { service } from './examples.js';
import { specRule } from './knative-rule.js';

export const volume = specRule({
  id: 'knative/volume',
  releases: { system: 'knative', from: '0.4' },
  remedy: 'Correct the volume, or remove it.',
  docs: {
    summary: 'Each volume has a name of its own, exactly one source, and a container that mounts it.',
    why: 'Unlike Kubernetes, Knative refuses a volume that nothing mounts, and gives a volume without a source no default. The items of a Secret or a ConfigMap need a key and a path, and each source of a projected volume is of exactly one kind.',
    example: { head: service({ pod: 'volumes:\n  - name: settings\n    configMap:\n      name: cart' }) },
  },
  check(spec, report, { release }) {
    const volumes = spec.get('volumes').items;
    if (volumes.length === 0) return;
    const names = volumes.map((each) => each.get('name'));
    const mounted = allContainersOf(spec).flatMap((container) => namesIn(container.get('volumeMounts')));
    unique(names, report);
    for (const name of names) {
      if (requiredFormat(name, report, dnsLabel) && !mayHold(mounted, name)) {
        report(name, `is ${name.shown}, which no container mounts`, { remedy: 'Mount the volume, or remove it.' });
      }
    }
    for (const each of volumes) checkSource(each, report, release);
  },
});

export const volumeMount = specRule({
  id: 'knative/volume-mount',
  releases: { system: 'knative', from: '0.4' },
  remedy: 'Correct the mount, or remove it.',
  docs: {
    summary: 'A mount names a volume, at an absolute path that is free.',
    why: 'Knative reserves `/`, `/dev` and `/dev/log`, and up to 1.12 also `/tmp`, `/var` and `/var/log`. Only an `emptyDir`, an ephemeral volume or a writable claim may be mounted for writing. The webhook makes other mounts read-only itself, except in init containers and for claims.',
    example: {
      head: service({
        pod: 'volumes:\n  - name: settings\n    configMap:\n      name: cart',
        container: 'volumeMounts:\n  - name: settings\n    mountPath: etc/cart',
      }),
    },
  },
  check(spec, report, { release }) {
    const volumes = spec.get('volumes');
    for (const container of allContainersOf(spec)) {
      const seen = new Set<string>();
      for (const mount of container.get('volumeMounts').items) {
        const name = mount.get('name');
        if (required(name, report) && !mayHold(namesIn(volumes), name)) {
          report(name, `is ${name.shown}, but no volume has that name`);
        }
        checkMountPath(mount.get('mountPath'), seen, report, release);
        const source = volumes.items.find((each) => each.get('name').value === name.value);
        if (source) checkReadOnly(mount.get('readOnly'), source, container.parent?.key === 'initContainers', report);
        if (release.atLeast('1.18')) oneOf(mount.get('mountPropagation'), report, ['None', 'HostToContainer']);
      }
    }
  },
});

function namesIn(list: Field): Field[] {
  return list.unknown ? [list] : list.items.map((item) => item.get('name'));
}

function mayHold(names: readonly Field[], name: Field): boolean {
  return names.some((each) => each.value === name.value || each.unknown);
}

function checkSource(each: Field, report: Report, release: Release): void {
  if (release.atMost('0.6')) {
    if (!each.get('secret').present) exactlyOne(each, report, ['secret', 'configMap']);
    return;
  }
  hasOneSource(each, report, VOLUME_SOURCES);
  for (const source of ['secret', 'configMap']) checkItems(each.get(source), report, release);
  const projections = each.at('projected.sources');
  // The webhook writes a missing list as null, which the CRD's schema then refuses.
  if (release.atLeast('0.23') && each.get('projected').present && !projections.present) required(projections, report);
  for (const projection of projections.items) checkProjection(projection, report, release);
  oneOf(each.at('emptyDir.medium'), report, ['Memory']);
  nonNegativeQuantity(each.at('emptyDir.sizeLimit'), report);
  const image = each.get('image');
  if (image.present) required(image.get('reference'), report);
  oneOf(image.get('pullPolicy'), report, ['Always', 'Never', 'IfNotPresent']);
}

/** A source that Knative does not support has a finding of its own. */
function hasOneSource(field: Field, report: Report, sources: Members): void {
  const hasSome = field.entries.some((member) => member.name !== 'name');
  (hasSome ? atMostOne : exactlyOne)(field, report, Object.keys(sources));
}

function checkItems(source: Field, report: Report, release: Release): void {
  if (!release.atLeast('0.9')) return;
  for (const item of source.get('items').items) requiredMembers(item, report, ['key', 'path']);
}

function checkProjection(projection: Field, report: Report, release: Release): void {
  hasOneSource(projection, report, PROJECTIONS);
  for (const source of [projection.get('secret'), projection.get('configMap')]) {
    if (source.present) required(source.get('name'), report);
    checkItems(source, report, release);
  }
  const token = projection.get('serviceAccountToken');
  if (token.present) required(token.get('path'), report);
  for (const item of projection.at('downwardAPI.items').items) {
    required(item.get('path'), report);
    exactlyOne(item, report, ['fieldRef', 'resourceFieldRef']);
  }
}

function checkMountPath(path: Field, seen: Set<string>, report: Report, release: Release): void {
  if (!required(path, report)) return;
  const clean = posix.normalize(path.string).replace(/(?<=.)\/$/, '');
  const reserved = ['/', '/dev', '/dev/log', ...(release.atMost('1.12') ? ['/tmp', '/var', '/var/log'] : [])];
  if (!clean.startsWith('/')) report(path, `is ${path.shown}, but must be an absolute path`);
  else if (reserved.includes(clean)) report(path, `is ${path.shown}, which Knative reserves`);
  else if (seen.has(clean) && release.atLeast('0.6')) report(path, `is ${path.shown}, where another volume is mounted`);
  seen.add(clean);
}

function checkReadOnly(readOnly: Field, source: Field, isInit: boolean, report: Report): void {
  if (readOnly.isTrue) return;
  const details = { remedy: 'Set readOnly to true on the mount.' };
  if (source.at('persistentVolumeClaim.readOnly').isTrue) {
    report(readOnly, 'must be true, as the claim is read-only', details);
  } else if (isInit && !mayBeWritable(source)) {
    report(readOnly, 'must be true for this kind of volume', details);
  }
}
