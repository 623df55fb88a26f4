// The schemas of common projects. The cluster may run any release of them, so they prove only a wrong type.
import { memoize } from '../../collections.js';
import type { Releases } from '../../formats/release.js';
import { Field, formatPath } from '../../manifest/field.js';
import { getOwn, type JsonObject } from '../../manifest/json.js';
import { readCompiled } from '../compiled.js';
import { UNKNOWN_FIELD, WRONG_TYPE } from '../faults.js';
import type { SchemaAnswer, SchemaFault, SchemaProvider } from '../kind-schema.js';
import { customKind } from './custom-kind.js';
import { NOT_CHECKED } from './keywords.js';
import type { Structural } from './structural.js';
import { REQUIRED_FIELD } from './validate.js';

/** By `group/Kind`. Versions with one schema share a file. */
export type BundleIndex = Record<string, { project: string; namespaced: boolean; files: Record<string, string> }>;

/** Projects do widen a field from a number to an amount such as `1h` or `50%`. */
const AMOUNT_WITH_UNIT = /^\d[\d.]*[A-Za-z%]/;

export function bundledProvider(): SchemaProvider {
  const answers = memoize((type: string) => memoize((releases: Releases) => answerFor(type, releases)));
  return ({ manifest: { id }, releases }) => answers(`${id.groupKind} ${id.version}`)(releases);
}

async function answerFor(type: string, releases: Releases): Promise<SchemaAnswer | undefined> {
  const [groupKind = '', version = ''] = type.split(' ');
  const entry = getOwn(readCompiled<BundleIndex>('crd-index'), groupKind);
  const file = entry && getOwn(entry.files, version);
  if (!file) return undefined;
  const { project, namespaced } = entry;
  const exact = await customKind(
    { schema: readCompiled<Structural>(`crd-${file}`), namespaced, status: true, partial: true },
    releases,
  );
  const dependsOn = `the release of ${project} in the cluster; add its CRD to the repository to be sure`;
  const softened = (faults: SchemaFault[], object: JsonObject) =>
    faults
      // The packages lose every field of this name.
      .filter(({ rule, path }) => rule !== UNKNOWN_FIELD || path.at(-1) !== 'description')
      .map((fault) => (holdsInAnyRelease(fault, object) ? fault : { ...fault, mode: undefined, dependsOn }));
  // A field that a later release adds often stands in for one that used to be required.
  const exceptWhereNewer = (faults: SchemaFault[], stored: JsonObject) => {
    if (!faults.some(({ rule }) => rule === REQUIRED_FIELD)) return faults;
    const unknown = exact.checkWritten(stored).filter(({ rule }) => rule === UNKNOWN_FIELD);
    const holders = new Set(unknown.map(holderOf));
    return faults.filter((fault) => fault.rule !== REQUIRED_FIELD || !holders.has(holderOf(fault)));
  };
  return {
    schema: {
      ...exact,
      checkWritten: (written) => softened(exact.checkWritten(written), written),
      checkStored: (stored, live) => softened(exceptWhereNewer(exact.checkStored(stored, live), stored), stored),
    },
  };
}

function holderOf({ path }: SchemaFault): string {
  return formatPath(path.slice(0, -1));
}

function holdsInAnyRelease({ rule, path }: SchemaFault, object: JsonObject): boolean {
  if (rule === NOT_CHECKED || path[0] === 'metadata') return true;
  const { present, string } = new Field(object).at(path);
  // A null passes where the field has a default or is nullable, and the packages record neither.
  return rule === WRONG_TYPE && present && !AMOUNT_WITH_UNIT.test(string);
}
