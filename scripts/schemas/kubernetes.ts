// Generates src/schema/kubernetes/data/ from real servers, one of each supported release, oldest first:
//   npx tsx scripts/schemas/kubernetes.ts 1.29/bin/kube-apiserver ... 1.34/bin/kube-apiserver
// etcd and the newest kubectl-convert must be on PATH.
import { writeFileSync } from 'node:fs';
import type { Api } from '../../src/schema/kubernetes/apis.js';
import type { Lifetime, TypeShape } from '../../src/schema/type-shape.js';
import type { Resource } from './api-server.js';
import { probePointers } from './pointers.js';
import { schemaNameOf, survey, type PublishedShape, type Survey } from './survey.js';

/** Types that are written as a scalar, or as anything at all. */
const INLINED: Record<string, TypeShape> = {
  'api.resource.Quantity': { type: 'string', format: 'quantity' },
  'util.intstr.IntOrString': { 'x-kubernetes-int-or-string': true },
  'meta.v1.Time': { type: 'string', format: 'date-time' },
  'meta.v1.MicroTime': { type: 'string', format: 'micro-time' },
  'meta.v1.FieldsV1': {},
  'pkg.runtime.RawExtension': { 'x-kubernetes-map-type': 'atomic' },
  'apiextensions.v1.JSON': {},
  'apiextensions.v1.JSONSchemaPropsOrArray': {},
  'apiextensions.v1.JSONSchemaPropsOrBool': {},
  'apiextensions.v1.JSONSchemaPropsOrStringArray': {},
};

const KEPT = [
  'type',
  'format',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
  'x-kubernetes-patch-strategy',
  'x-kubernetes-patch-merge-key',
] as const;

/** kubectl-convert does not know these groups, so their fields keep their zeros unless the schema says otherwise. */
const UNPROBED = /^(apiextensions|apiregistration)\./;

const surveys: Survey[] = [];
for (const program of process.argv.slice(2)) surveys.push(await survey(program));

const types: Record<string, TypeShape> = {};
const apis: Record<string, Api> = {};
for (const resource of surveys.flatMap(({ offered, served }) => [...offered, ...served])) {
  apis[`${resource.apiVersion}/${resource.kind}`] ??= describeApi(resource);
}
probePointers(
  types,
  Object.entries(apis).flatMap(([key, { type, served }]) => {
    const slash = key.lastIndexOf('/');
    const probed = type && !served?.until && !UNPROBED.test(type);
    return probed ? [{ apiVersion: key.slice(0, slash), kind: key.slice(slash + 1), type }] : [];
  }),
);
write('types', types);
write('apis', apis);

function describeApi({ apiVersion, kind, namespaced }: Resource): Api {
  const isIt = (resource: Resource) => resource.apiVersion === apiVersion && resource.kind === kind;
  const exists = lifetimeOf(({ offered, served }) => offered.some(isIt) || served.some(isIt));
  const serving = surveys.findLast(({ served }) => served.some(isIt));
  if (!serving) return { exists };
  const warning = serving.served.find(isIt)?.warning ?? '';
  return {
    exists,
    served: lifetimeOf(({ served }) => served.some(isIt)),
    type: addType(schemaNameOf(serving.schemas, apiVersion, kind)),
    namespaced,
    deprecated: /deprecated in v(\d+\.\d+)/.exec(warning)?.[1],
    successor: /; use (\S+ \w+)/.exec(warning)?.[1],
  };
}

/** Among the releases that pass `among`, so that a new type's fields need not each repeat its age. */
function lifetimeOf(has: (found: Survey) => boolean, among = surveys): Lifetime {
  const [first, last] = [among.find(has), among.findLast(has)];
  return {
    since: first === among[0] ? undefined : first?.release,
    until: last === among.at(-1) ? undefined : last?.release,
  };
}

function shortName(name: string): string {
  return name.split('.').slice(-3).join('.');
}

/** Each field is as the newest release that has it describes it. */
function addType(name: string): string {
  const type = shortName(name);
  if (type in types) return type;
  const having = surveys.filter(({ schemas }) => name in schemas);
  const versions = having.map(({ schemas }) => schemas[name] ?? {});
  const properties: Record<string, TypeShape> = {};
  types[type] = { ...convert({ ...versions.at(-1), properties: undefined }), properties };
  for (const [key, field] of new Map(versions.flatMap((version) => Object.entries(version.properties ?? {})))) {
    const lifetime = lifetimeOf(({ schemas }) => key in (schemas[name]?.properties ?? {}), having);
    // The schemas give the zero value as the default of a field that is always printed, which no pointer is.
    const zeroDefault = field.default !== undefined && (typeof field.default === 'object' || !field.default);
    properties[key] = {
      ...convert(field),
      ...lifetime,
      ...(zeroDefault && { byValue: true }),
      ...(typeof field.default !== 'object' && { default: field.default }),
    };
  }
  return type;
}

function convert(published: PublishedShape): TypeShape {
  const { items, additionalProperties } = published;
  const shape: TypeShape = Object.fromEntries(
    KEPT.filter((key) => published[key]).map((key) => [key, published[key]] as const),
  );
  const target = (published.$ref ?? published.allOf?.[0]?.$ref)?.split('/').at(-1);
  if (target) return { ...(INLINED[shortName(target)] ?? { $ref: addType(target) }), ...shape };
  if (items) shape.items = convert(items);
  if (typeof additionalProperties === 'object') shape.additionalProperties = convert(additionalProperties);
  return shape;
}

/** One entry a line, so that a new release shows as a short diff. */
function write(name: string, entries: Record<string, unknown>): void {
  const lines = Object.keys(entries)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${JSON.stringify(entries[key])}`);
  writeFileSync(
    new URL(`../../src/schema/kubernetes/data/${name}.json`, import.meta.url),
    `{\n${lines.join(',\n')}\n}\n`,
  );
}
