import { isObject, type Json, type JsonObject } from '../../../manifest/json.js';
import { SourceFile } from '../../../manifest/source-file.js';
import { readSchema } from '../read-schema.js';
import type { Structural } from '../structural.js';

/** Keywords of JSON Schema that no CRD has. */
const UNREAD = ['$ref', 'const', 'contains', 'dependencies', 'if', 'patternProperties', 'prefixItems', 'propertyNames'];

export interface JsonSchema {
  schema: Structural;
  /** The keywords that were left out. */
  unread: string[];
}

/** Reads a JSON Schema as kubeconform's converter writes it from a CRD. Undefined if the file holds none. */
export function readJsonSchema(bytes: Buffer): JsonSchema | undefined {
  const root = new SourceFile('schema.json', bytes).documents[0]?.value;
  if (!isObject(root) || !(root.type ?? root.properties ?? root.$ref)) return undefined;
  const unread: string[] = [];
  // The converter leaves the root of a CRD's schema open, though the server prunes there too.
  const isConverted = isObject(root.properties) && root.properties.apiVersion !== undefined;
  const schema = readSchema(asOpenApi({ ...(isConverted && { additionalProperties: false }), ...root }, unread));
  return schema && { schema, unread: [...new Set(unread)] };
}

function asOpenApi(node: Json, unread: string[]): Json {
  if (!isObject(node)) return typeof node === 'boolean' ? {} : node;
  const convert = (child: Json | undefined): Json | undefined =>
    Array.isArray(child) ? child.map((item) => asOpenApi(item, unread)) : child && asOpenApi(child, unread);
  const { properties, additionalProperties: others, exclusiveMinimum, exclusiveMaximum } = node;
  const converted: JsonObject = {
    ...node,
    ...typeOf(node),
    properties: isObject(properties)
      ? Object.fromEntries(Object.entries(properties).map(([name, member]) => [name, asOpenApi(member ?? {}, unread)]))
      : properties,
    additionalProperties: isObject(others) && !node.patternProperties ? convert(others) : undefined,
    items: isObject(node.items) ? convert(node.items) : node.type === 'array' ? asOpenApi({}, unread) : undefined,
    ...(isOpen(node) && { 'x-kubernetes-preserve-unknown-fields': true }),
    ...(typeof exclusiveMinimum === 'number' && { minimum: exclusiveMinimum, exclusiveMinimum: true }),
    ...(typeof exclusiveMaximum === 'number' && { maximum: exclusiveMaximum, exclusiveMaximum: true }),
  };
  unread.push(...UNREAD.filter((keyword) => node[keyword] !== undefined));
  for (const keyword of ['allOf', 'anyOf', 'oneOf', 'not']) {
    const before = unread.length;
    converted[keyword] = convert(node[keyword]);
    // A form that is read only in part matches too much, and these two would then refuse too much.
    if (unread.length > before && (keyword === 'oneOf' || keyword === 'not')) delete converted[keyword];
  }
  return converted;
}

function typeOf(node: JsonObject): JsonObject {
  const types = [node.type ?? []].flat();
  const [type, other] = types.filter((name) => name !== 'null');
  const either =
    types.includes('string') && types.includes('integer') && types.length <= (types.includes('null') ? 3 : 2);
  return {
    type: other === undefined ? type : undefined,
    ...(types.includes('null') && { nullable: true }),
    ...(either && { 'x-kubernetes-int-or-string': true }),
  };
}

/** A JSON Schema allows any field unless it says otherwise, and a CRD allows none. */
function isOpen({ type = 'object', additionalProperties, patternProperties, ...rest }: JsonObject): boolean {
  if (rest['x-kubernetes-int-or-string'] || rest.items || ![type].flat().includes('object')) return false;
  return patternProperties !== undefined || (additionalProperties ?? true) === true;
}
