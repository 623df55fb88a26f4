import { dns1035Label } from '../../formats/names.js';
import type { Field } from '../../manifest/field.js';
import { CRD } from '../../schema/crd/structural.js';
import { oneOf, required } from '../expect.js';
import { requiredFormat, requiredOneOf, uniqueBy, unset } from '../kubernetes/common/expect.js';
import { createRule, type Report } from '../rule.js';
import { exampleDefinition } from './example.js';

const COLUMN_TYPES = ['integer', 'number', 'string', 'boolean', 'date'];
const COLUMN_FORMATS = ['', 'int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'];
const LONGEST_WARNING = 256;

export const versions = createRule({
  id: 'crd/versions',
  kinds: [CRD],
  remedy: 'Correct the version.',
  docs: {
    summary: 'The versions of a CRD have distinct names and a schema each, and exactly one is stored.',
    why: "The rule also covers a version's printer columns, scale paths and deprecation warning.",
    example: { head: exampleDefinition().replace('storage: true', 'storage: false') },
  },
  check({ object }, report) {
    const list = object.at('spec.versions');
    if (!required(list, report)) return;
    uniqueBy(list.items, 'name', report);
    const flags = list.items.map((version) => version.get('storage'));
    const [first, second] = flags.filter((flag) => flag.isTrue);
    if (second) report(second, 'is true for a second version, but only one may be stored');
    if (!first && !flags.some((flag) => flag.unknown)) report(flags.at(-1) ?? list, 'must be true for one version');
    for (const version of list.items) {
      requiredFormat(version.get('name'), report, dns1035Label);
      if (!version.at('schema.openAPIV3Schema').present) report(version.at('schema.openAPIV3Schema'), 'is required');
      checkWarning(version, report);
      checkScale(version.at('subresources.scale'), report);
      for (const column of version.get('additionalPrinterColumns').items) {
        required(column.get('name'), report);
        requiredOneOf(column.get('type'), report, COLUMN_TYPES);
        oneOf(column.get('format'), report, COLUMN_FORMATS);
        checkPath(column.get('jsonPath'), report, ['.']);
      }
    }
  },
});

function checkWarning(version: Field, report: Report): void {
  const [warning, deprecated] = [version.get('deprecationWarning'), version.get('deprecated')];
  if (!deprecated.isTrue && !deprecated.unknown) unset(warning, report, 'unless the version is deprecated');
  else if (warning.present && required(warning, report)) {
    if (Buffer.byteLength(warning.string) > LONGEST_WARNING)
      report(warning, `must be at most ${LONGEST_WARNING} bytes long`);
    if (/(?! )[\p{C}\p{Z}]/u.test(warning.string)) report(warning, 'must be one line of printable characters');
  }
}

function checkScale(scale: Field, report: Report): void {
  if (!scale.present) return;
  checkPath(scale.get('specReplicasPath'), report, ['.spec.']);
  checkPath(scale.get('statusReplicasPath'), report, ['.status.']);
  if (!scale.get('labelSelectorPath').empty) checkPath(scale.get('labelSelectorPath'), report, ['.spec.', '.status.']);
}

function checkPath(path: Field, report: Report, starts: string[]): void {
  if (!required(path, report) || starts.some((start) => path.string.startsWith(start))) return;
  report(path, `is ${path.shown}, but must start with "${starts.join('" or "')}"`);
}

export const droppedVersion = createRule({
  id: 'crd/dropped-version',
  kinds: [CRD],
  remedy: 'Keep the version until the objects are migrated and it is gone from status.storedVersions.',
  docs: {
    summary: 'An update of a CRD keeps the versions that are in use.',
    why: 'The API server refuses to drop a version that objects were ever stored in. For the version that the base stores, that is certain. For any other it depends on the history of the cluster, and so is a warning, as is ceasing to serve a version.',
    example: { base: exampleDefinition(), head: exampleDefinition().replace('name: v1', 'name: v2') },
  },
  check({ object, old }, report) {
    const list = object.at('spec.versions');
    if (list.empty || list.items.some((version) => version.get('name').unknown)) return;
    for (const [index, before] of old?.at('spec.versions').items.entries() ?? []) {
      const name = before.get('name');
      const after = list.items.find((version) => version.get('name').value === name.value);
      const place = list.items[index]?.get('name') ?? list;
      if (name.empty) continue;
      if (!after && before.get('storage').isTrue) {
        report(place, `drops the version ${name.shown}, in which objects are stored`);
      } else if (!after) {
        report(place, `drops the version ${name.shown}`, {
          dependsOn: 'whether objects were ever stored in that version',
        });
      } else if (before.get('served').isTrue && !after.get('served').isTrue) {
        report(after.get('served'), `stops serving the version ${name.shown}`, {
          severity: 'warning',
          consequence: 'Manifests and controllers that still use it will fail.',
          remedy: 'Move them to another version first.',
        });
      }
    }
  },
});
