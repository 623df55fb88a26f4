import { isObject, type Json, type JsonObject } from '../../../manifest/json.js';
import { SourceFile } from '../../../manifest/source-file.js';
import { readSchema } from '../read-schema.js';
import type { Structural } from '../structural.js';

/** Reads a JSON Schema as kubeconform's converter writes it from a CRD. Undefined if the file holds none. */
export function readJsonSchema(bytes: Buffer): Structural | undefined {
  const root = new SourceFile('schema.json', bytes).documents[0]?.value;
  return isObject(root) && (root.type ?? root.properties) ? readSchema(asOpenApi(root)) : undefined;
}

function asOpenApi(node: Json | undefined): Json | undefined {
  if (Array.isArray(node)) return node.map((item) => asOpenApi(item) ?? null);
  if (!isObject(node)) return node;
  const { properties, additionalProperties, exclusiveMinimum, exclusiveMaximum } = node;
  const types = [node.type ?? []].flat();
  const [type, other] = types.filter((name) => name !== 'null');
  const converted: JsonObject = {
    ...node,
    type: other === undefined ? type : undefined,
    nullable: node.nullable === true || types.includes('null'),
    // A JSON Schema allows any field unless it says otherwise, and a CRD allows none.
    additionalProperties: isObject(additionalProperties) ? asOpenApi(additionalProperties) : undefined,
    'x-kubernetes-preserve-unknown-fields':
      node['x-kubernetes-preserve-unknown-fields'] === true || additionalProperties !== false,
    ...(other !== undefined && { anyOf: types.map((name) => ({ type: name })) }),
    ...(typeof exclusiveMinimum === 'number' && { minimum: exclusiveMinimum, exclusiveMinimum: true }),
    ...(typeof exclusiveMaximum === 'number' && { maximum: exclusiveMaximum, exclusiveMaximum: true }),
  };
  if (isObject(properties)) {
    converted.properties = Object.fromEntries(
      Object.entries(properties).map(([name, member]) => [name, member === true ? {} : asOpenApi(member)]),
    );
  }
  for (const keyword of ['items', 'not', 'allOf', 'anyOf', 'oneOf']) converted[keyword] = asOpenApi(converted[keyword]);
  return converted;
}
