import { lazy, memoize } from '../../collections.js';
import type { Releases } from '../../formats/release.js';
import { listOf } from '../../formats/wording.js';
import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import type { SchemaAnswer, SchemaFault } from '../kind-schema.js';
import { customKind } from './custom-kind.js';
import { readSchema } from './read-schema.js';
import { CRD } from './structural.js';

const VERSION_NOT_SERVED = 'crd/version-not-served';
const DEPRECATED_VERSION = 'crd/deprecated-version';

/** A whole CRD, as a source of schemas. */
export interface Definition {
  groupKind: string;
  file: string;
  /** Undefined if the version's schema is malformed. */
  answer(version: string, releases: Releases): Promise<SchemaAnswer | undefined>;
}

/** Undefined for any other object, and for a patch, which has only a part of a CRD. */
export function definitionOf({ id, object, file }: Manifest): Definition | undefined {
  if (id.groupKind !== CRD || id.version !== 'v1') return undefined;
  const spec = new Field(object).get('spec');
  const [group, kind, scope] = [spec.get('group'), spec.at('names.kind'), spec.get('scope')];
  const versions = spec.get('versions').items;
  const named = [group, kind, scope, ...versions.map((version) => version.get('name'))];
  const whole = versions.length > 0 && versions.every((version) => version.at('schema.openAPIV3Schema').present);
  if (!whole || named.some((field) => field.string === '' || field.unknown)) return undefined;

  const served = lazy(() =>
    versions.filter((version) => version.get('served').isTrue || version.get('served').unknown),
  );
  const answers = memoize((name: string) =>
    memoize(async (releases: Releases): Promise<SchemaAnswer | undefined> => {
      const version = served().find((one) => one.get('name').value === name);
      if (!version) return { faults: [notServed(name, served(), file)] };
      const schema = readSchema(version.at('schema.openAPIV3Schema').value);
      if (!schema) return undefined;
      const subresources = version.get('subresources');
      const custom = {
        schema,
        namespaced: scope.value !== 'Cluster',
        status: subresources.get('status').present,
        replicas: subresources.at('scale.specReplicasPath').string,
      };
      return {
        schema: await customKind(custom, releases),
        faults: version.get('deprecated').isTrue ? [deprecated(version)] : [],
      };
    }),
  );
  return { groupKind: `${group.string}/${kind.string}`, file, answer: (name, releases) => answers(name)(releases) };
}

function notServed(name: string, served: readonly Field[], file: string): SchemaFault {
  const names = served.map((version) => version.get('name').string);
  return {
    rule: VERSION_NOT_SERVED,
    path: ['apiVersion'],
    what: `names the version ${name}, which the CRD in ${file} does not serve`,
    remedy: names.length > 0 ? `Use ${listOf(names, 'or')}, or serve ${name} in the CRD.` : undefined,
  };
}

function deprecated(version: Field): SchemaFault {
  const warning = version.get('deprecationWarning');
  const what = `names the version ${version.get('name').string}, which its CRD marks as deprecated`;
  return { rule: DEPRECATED_VERSION, path: ['apiVersion'], what: warning.present ? `${what}: ${warning.shown}` : what };
}
