import { dnsLabel, dnsSubdomain } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { hasFormat, oneOf, required } from '../../../expect.js';
import type { Report } from '../../../rule.js';
import { requiredMembers, unset } from '../../common/expect.js';
import { positiveQuantity } from '../../common/quantities.js';
import { checkLabelSelector } from '../../common/selectors.js';

export const VOLUME_MODES = ['Filesystem', 'Block'];
const SHARED_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'];
const ACCESS_MODES = [...SHARED_MODES, 'ReadWriteOncePod'];

/** The spec of a PersistentVolumeClaim, or of a template for one. */
export function checkClaimSpec(spec: Field, report: Report): void {
  const storage = spec.at('resources.requests.storage');
  checkAccessModes(spec.get('accessModes'), report);
  if (required(storage, report)) positiveQuantity(storage, report);
  checkLabelSelector(spec.get('selector'), report);
  hasFormat(spec.get('storageClassName'), report, dnsSubdomain);
  hasFormat(spec.get('volumeAttributesClassName'), report, dnsSubdomain);
  oneOf(spec.get('volumeMode'), report, VOLUME_MODES);
  checkDataSources(spec.get('dataSource'), spec.get('dataSourceRef'), report);
}

export function checkAccessModes(modes: Field, report: Report): void {
  required(modes, report);
  const { items } = modes;
  for (const mode of items) oneOf(mode, report, ACCESS_MODES);
  const exclusive = items.find((mode) => mode.value === 'ReadWriteOncePod');
  if (exclusive && items.some((mode) => SHARED_MODES.includes(mode.string))) {
    report(exclusive, 'is ReadWriteOncePod, which cannot be combined with another access mode');
  }
}

function checkDataSources(source: Field, reference: Field, report: Report): void {
  checkDataSource(source, report);
  checkDataSource(reference, report);
  if (!reference.get('namespace').empty) {
    hasFormat(reference.get('namespace'), report, dnsLabel);
    unset(source, report, 'when dataSourceRef names a namespace');
  } else if (source.present && reference.present) {
    for (const key of ['apiGroup', 'kind', 'name']) {
      const [one, other] = [source.get(key), reference.get(key)];
      if (one.value !== other.value) report(one, `is ${one.shown}, but must match dataSourceRef (${other.shown})`);
    }
  }
}

function checkDataSource(source: Field, report: Report): void {
  if (!source.present) return;
  const [group, kind] = [source.get('apiGroup'), source.get('kind')];
  requiredMembers(source, report, ['kind', 'name']);
  hasFormat(group, report, dnsSubdomain);
  if (group.empty && !kind.empty && kind.value !== 'PersistentVolumeClaim') {
    report(kind, `is ${kind.shown}, but must be PersistentVolumeClaim unless apiGroup is set`);
  }
}
