// The volume sources that turn keys and fields into files.
import type { NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { atMostOne, exactlyOne, inRange, required, unique } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat } from '../common/expect.js';
import { relativePath } from '../common/names.js';
import { checkFieldRef, checkResourceFieldRef } from './downward-api.js';
import type { SourceCheck } from './storage-sources.js';

const PROJECTIONS = [
  'secret',
  'configMap',
  'downwardAPI',
  'serviceAccountToken',
  'clusterTrustBundle',
  'podCertificate',
];

// The kubelet keeps its own links in the volume under names that start with "..".
export const filePath: NameFormat = {
  test: (text) => relativePath.test(text) && !text.startsWith('..'),
  expects: 'a relative path that neither starts with ".." nor has ".." as a part',
};

export const FILE_SOURCES = {
  secret: (source, report) => checkKeys(source, 'secretName', report),
  configMap: (source, report) => checkKeys(source, 'name', report),
  downwardAPI: checkDownwardFiles,
  projected(source, report) {
    const paths: Field[] = [];
    checkMode(source.get('defaultMode'), report);
    for (const item of source.get('sources').items) {
      atMostOne(item, report, PROJECTIONS);
      for (const projection of item.entries) {
        if (projection.present) checkProjection(projection, report);
        paths.push(...projection.get('items').items.map((file) => file.get('path')));
      }
    }
    unique(paths, report);
  },
} satisfies Record<string, SourceCheck>;

function checkProjection(projection: Field, report: Report): void {
  if (projection.key === 'secret' || projection.key === 'configMap') checkKeys(projection, 'name', report);
  else if (projection.key === 'downwardAPI') checkDownwardFiles(projection, report);
  else if (projection.key === 'serviceAccountToken') {
    inRange(projection.get('expirationSeconds'), report, 600, 2 ** 32);
    required(projection.get('path'), report);
  }
}

function checkKeys(source: Field, nameKey: string, report: Report): void {
  required(source.get(nameKey), report);
  for (const file of checkFiles(source, report)) required(file.get('key'), report);
}

function checkDownwardFiles(source: Field, report: Report): void {
  for (const file of checkFiles(source, report)) {
    if (!exactlyOne(file, report, ['fieldRef', 'resourceFieldRef'])) continue;
    if (file.get('fieldRef').present) checkFieldRef(file.get('fieldRef'), report, 'file');
    else checkResourceFieldRef(file.get('resourceFieldRef'), report, 'file');
  }
}

function checkFiles(source: Field, report: Report): readonly Field[] {
  const files = source.get('items').items;
  checkMode(source.get('defaultMode'), report);
  for (const file of files) {
    requiredFormat(file.get('path'), report, filePath);
    checkMode(file.get('mode'), report);
  }
  return files;
}

function checkMode(mode: Field, report: Report): void {
  const { number = 0 } = mode;
  if (number >= 0 && number <= 0o777) return;
  const meant = /^[0-7]{3}$/.test(String(number)) ? parseInt(String(number), 8) : undefined;
  const what = `is ${mode.shown}, but must be from 0 to 511 (0777 in octal)`;
  if (meant === undefined) report(mode, what);
  else report(mode, what, { remedy: `Write 0${number} with its leading zero, or ${meant}.`, fix: { set: meant } });
}
