import type { Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import type { JsonObject } from '../../manifest/json.js';
import type { Manifest } from '../../manifest/manifest.js';
import { allowingNewFields, TRUNCATED_NUMBER, WRONG_FORMAT } from '../faults.js';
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
    schema.checkWritten(written).flatMap((fault) => byApplyMode(fault, schema.shape));
  return { schema: allowingNewFields({ ...schema, checkWritten }, newerThanKnown(release)), faults };
}

/** A number too large for its field is refused in a whole object, and cut short in a patch. */
function byApplyMode(fault: SchemaFault, shape: Shape): SchemaFault[] {
  if (fault.rule !== WRONG_FORMAT || shapeAt(shape, fault.path)?.format !== 'int32') return [fault];
  return [
    { ...fault, patched: false },
    { ...fault, patched: true, rule: TRUNCATED_NUMBER },
  ];
}
