import type { Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import { UNKNOWN_FIELD } from '../faults.js';
import type { CreateProvider, KindSchema, SchemaAnswer } from '../kind-schema.js';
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
  const dependsOn = newerThanKnown(release);
  return { schema: dependsOn ? allowingNewFields(schema, dependsOn) : schema, faults };
}

function allowingNewFields(schema: KindSchema, dependsOn: string): KindSchema {
  return {
    ...schema,
    checkWritten: (written) =>
      schema.checkWritten(written).map((fault) => (fault.rule === UNKNOWN_FIELD ? { ...fault, dependsOn } : fault)),
  };
}
