// The valid manifests that are mutated.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { Field } from '../../src/manifest/field.js';
import { clone, isObject, type JsonObject } from '../../src/manifest/json.js';
import { identify } from '../../src/manifest/manifest.js';
import { recognise } from '../../src/manifest/recognise.js';
import { isYamlOrJson } from '../../src/manifest/file-names.js';
import { SourceFile } from '../../src/manifest/source-file.js';

const OWN = fileURLToPath(new URL('seeds', import.meta.url));
const RECORDED = new URL('../../__tests__/conformance/cases/kubernetes.jsonl.gz', import.meta.url);

/** Once stored, these make the server call what they name, or change its answers about other objects. */
const NEVER_STORED = /WebhookConfiguration$|^APIService$|PolicyBinding$|^ServiceCIDR$|^IPAddress$/;

export function ownSeeds(): JsonObject[] {
  const lines = gunzipSync(readFileSync(RECORDED)).toString().trim().split('\n');
  const accepted = lines
    .map((line) => JSON.parse(line) as { head: string; verdict: string })
    .filter(({ verdict }) => verdict === 'accept');
  return [...seedsIn(OWN), ...accepted.flatMap(({ head }) => objectsIn('case.yaml', Buffer.from(head)))];
}

export function seedsIn(directory: string): JsonObject[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter(isYamlOrJson).sort();
  return files.flatMap((file) => objectsIn(file, readFileSync(join(directory, file))));
}

function objectsIn(file: string, bytes: Buffer): JsonObject[] {
  const objects = recognise(new SourceFile(file, bytes)).manifests.map(({ object }) => object);
  for (const { kind, spec } of objects) {
    // The server would call a conversion webhook.
    if (kind === 'CustomResourceDefinition' && isObject(spec)) delete spec.conversion;
  }
  return objects.filter((object) => identify(object).name !== '');
}

export function mayBeStored(seed: JsonObject): boolean {
  return !NEVER_STORED.test(identify(seed).kind);
}

/** A copy that shares its name with no other object on the server. */
export function setApart(seed: JsonObject, namespaced: boolean, tag: string): JsonObject {
  const copy = clone(seed);
  const root = new Field(copy);
  const metadata = root.get('metadata').value as JsonObject;
  if (namespaced) {
    metadata.namespace = tag;
  } else if (copy.kind === 'CustomResourceDefinition') {
    const spec = root.get('spec').value as JsonObject;
    spec.group = `${tag}.${root.at('spec.group').string}`;
    metadata.name = `${root.at('spec.names.plural').string}.${spec.group}`;
  } else if (mayBeStored(seed)) {
    metadata.name = `${tag}-${identify(seed).name}`;
  }
  return copy;
}
