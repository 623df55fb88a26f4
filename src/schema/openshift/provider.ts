import { memoize } from '../../collections.js';
import { NEWEST, type Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import { allowingNewFields } from '../faults.js';
import type { CreateProvider, KindSchema, SchemaFault } from '../kind-schema.js';
import { UNKNOWN_API } from '../kubernetes/api-faults.js';
import { podDefaults } from '../kubernetes/defaults/pod.js';
import { typedKind } from '../typed-kind.js';
import { openshiftDefaults } from './defaults.js';
import { BUILD_CONFIG, DEPLOYMENT_CONFIG, IMAGE_STREAM, ROUTE, streamName } from './kinds.js';

const KINDS = [DEPLOYMENT_CONFIG, ROUTE, BUILD_CONFIG, IMAGE_STREAM];
const DEFAULTS = [podDefaults, openshiftDefaults];

export const openshiftProvider: CreateProvider = () => {
  const schemas = memoize((releases: Releases) => memoize((kind: string) => schemaOf(kind, releases)));
  return ({ manifest: { id, object }, releases }) => {
    const groupKind = KINDS.find((known) => known.endsWith(`/${id.kind}`));
    const apiVersion = new Field(object).get('apiVersion');
    if (!groupKind || apiVersion.unknown) return Promise.resolve(undefined);
    const served = groupKind.replace(/\/.*/, '/v1');
    if (apiVersion.string !== served) return Promise.resolve({ faults: otherApi(apiVersion, id.kind, served) });
    return Promise.resolve({ schema: schemas(releases)(id.kind) });
  };
};

function schemaOf(kind: string, releases: Releases): KindSchema {
  const type = `openshift.v1.${kind}`;
  const schema = typedKind({ type, namespaced: true, custom: false, releases, defaults: DEFAULTS });
  if (kind === 'ImageStream') schema.nameFormat = streamName;
  if (releases.openshift.atMost(NEWEST.openshift)) return schema;
  return allowingNewFields(schema, `whether OpenShift ${String(releases.openshift)} added it`);
}

function otherApi({ shown, string, path }: Field, kind: string, served: string): SchemaFault[] {
  const what = `is ${shown}, which has no ${kind}`;
  const fault = { rule: UNKNOWN_API, path, what, remedy: `Did you mean "${served}"?`, fix: { set: served } };
  if (string !== 'v1') return [fault];
  // OpenShift 3 served these kinds without a group.
  return [
    { ...fault, dependsOn: 'whether it is applied by an oc that still adds the group' },
    { rule: 'not-checked', path, what: `is ${shown}`, remedy: `Write "${served}" to have it checked.` },
  ];
}
