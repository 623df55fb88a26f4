import type { Release, Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import type { JsonObject } from '../../manifest/json.js';
import type { Manifest } from '../../manifest/manifest.js';
import { TRUNCATED_NUMBER, UNKNOWN_FIELD, WRONG_FORMAT } from '../faults.js';
import type { CreateProvider, SchemaAnswer, SchemaFault } from '../kind-schema.js';
import { shapeAt, type Shape } from '../shape.js';
import { typedKind } from '../typed-kind.js';
import { apiFaults, isServed, misspeltApi, newerThanKnown } from './api-faults.js';
import { builtInApis } from './apis.js';
import { kubernetesDefaults } from './defaults/index.js';

export const kubernetesProvider: CreateProvider = () => {
  const answers = new Map<string, SchemaAnswer | undefined>();
  return ({ manifest, releases }) => {
    const { groupKind, version } = manifest.id;
    const key = `${groupKind} ${version} ${releases.kubernetes.minor}`;
    if (!answers.has(key)) answers.set(key, answerFor(manifest, releases));
    return Promise.resolve(answers.get(key));
  };
};

function answerFor({ id, object }: Manifest, releases: Releases): SchemaAnswer | undefined {
  const release = releases.kubernetes;
  const root = new Field(object);
  if (root.get('apiVersion').unknown || root.get('kind').unknown) return undefined;
  const api = builtInApis().find(({ apiVersion, kind }) => kind === id.kind && apiVersion === object.apiVersion);
  if (!api) {
    const fault = misspeltApi(root, id, release);
    return fault && { faults: [fault] };
  }
  const faults = apiFaults(api, release);
  const { type, namespaced = false } = api;
  if (!type || !isServed(api, release)) return { faults };

  const schema = typedKind({ type, namespaced, custom: false, releases, defaults: kubernetesDefaults });
  const checkWritten = (written: JsonObject) =>
    schema.checkWritten(written).flatMap((fault) => qualify(fault, schema.shape, release));
  return { schema: { ...schema, checkWritten }, faults };
}

/** Some faults of structure are not certain to be refused. */
function qualify(fault: SchemaFault, shape: Shape, release: Release): SchemaFault[] {
  if (fault.rule === UNKNOWN_FIELD) return [{ ...fault, dependsOn: newerThanKnown(release) }];
  if (fault.rule !== WRONG_FORMAT || shapeAt(shape, fault.path)?.format !== 'int32') return [fault];
  return [
    { ...fault, mode: 'client-side' },
    { ...fault, mode: 'server-side', rule: TRUNCATED_NUMBER },
  ];
}
