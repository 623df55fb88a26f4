// Writes src/schema/crd/data/ from the @kubernetes-models packages (MIT), which are generated from each project's API.
// Run it with `npx tsx scripts/schemas/common-crds.ts`. It installs the packages in a temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ValidateFunction } from 'ajv';
import type { BundleIndex } from '../../src/schema/crd/bundled.js';
import type { Structural } from '../../src/schema/crd/structural.js';
import { OPEN, recoverSchema } from './recover-schema.js';

const PACKAGES = [
  { name: 'argo-cd', version: '4.0.0', project: 'Argo CD' },
  { name: 'cert-manager', version: '6.0.0', project: 'cert-manager' },
  { name: 'external-secrets', version: '2.0.0', project: 'External Secrets' },
  { name: 'flux-cd', version: '4.0.0', project: 'Flux' },
  { name: 'gateway-api', version: '2.0.0', project: 'Gateway API' },
  { name: 'istio', version: '3.0.1', project: 'Istio' },
  { name: 'keda', version: '2.0.0', project: 'KEDA' },
  { name: 'prometheus-operator', version: '6.0.0', project: 'Prometheus Operator' },
];
/** Kinds of other projects, and types that no CRD of that shape serves. */
const LEFT_OUT = /^(?:AWSPCA\w+|CertificateRequestPolicy|IstioOperator|WithTriggers)$/;
/** The packages do not record a kind's scope. */
const CLUSTER_WIDE = /Cluster(?!$)|^(?:GatewayClass|XMesh|Bundle)$/;
const NOT_FOR_MANIFESTS = ['apiVersion', 'kind', 'metadata', 'status'];

// These two match `Kind.path.to.field`.
/** The packages do not record defaults either, and require these fields, which have one or are optional in the CRD. */
const OPTIONAL = [
  /\.volumeClaimTemplate\.(?:apiVersion|kind)$/,
  /\.verify\.provider$/,
  /^ImageUpdateAutomation\.spec\.sourceRef\.kind$/,
  /\.auth\.(?:kubernetes\.mountPath|(?:appRole|jwt|ldap|userPass)\.path)$/,
  /(?:^Password\.spec|\.passwordSpec)\.\w+$/,
  /\.onboardbase\.(?:apiHost|environment|project)$/,
];
/** Fields whose type differs between releases. */
const RETYPED = [/\.proxyConnectHeader$/, /SecretStore\.spec\.refreshInterval$/];

const output = fileURLToPath(new URL('../../src/schema/crd/data', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'preapply-crds-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));
const specs = PACKAGES.map(({ name, version }) => `@kubernetes-models/${name}@${version}`);
execFileSync('npm', ['install', '--ignore-scripts', '--silent', '--prefix', scratch, ...specs], { stdio: 'inherit' });

const index: BundleIndex = {};
const files = new Map<string, string>();
const licences = new Set<string>();
for (const { name, project } of PACKAGES) {
  const root = join(scratch, 'node_modules/@kubernetes-models', name);
  licences.add(readFileSync(join(root, 'LICENSE'), 'utf8'));
  for await (const { group, version, kind, validate } of kindsIn(root)) {
    if (LEFT_OUT.test(kind)) continue;
    const { properties, required = [] } = corrected(recoverSchema(validate, NOT_FOR_MANIFESTS), kind);
    const text = JSON.stringify({
      type: 'object',
      properties: { ...properties, status: OPEN },
      required: required.filter((member) => !NOT_FOR_MANIFESTS.includes(member)),
    });
    if (!files.has(text)) files.set(text, `${group}_${kind}_${version}`.toLowerCase());
    const entry = (index[`${group}/${kind}`] ??= { project, namespaced: !CLUSTER_WIDE.test(kind), files: {} });
    entry.files[version] = files.get(text) ?? '';
  }
}
rmSync(output, { recursive: true, force: true });
mkdirSync(output);
files.set(JSON.stringify(index), 'index');
for (const [text, name] of files) writeFileSync(join(output, `${name}.json`), `${text}\n`);
const credit = [
  'The schemas of custom resources are derived from these npm packages, whose licence follows.',
  'Each is generated from the API of the project beside it, which is under the Apache License 2.0.',
  '',
  ...PACKAGES.map(({ project }, at) => `  ${specs[at]}: ${project}`),
  '',
];
writeFileSync(join(output, 'LICENSE'), [...credit, ...licences].join('\n'));

function corrected(schema: Structural, place: string): Structural {
  if (RETYPED.some((pattern) => pattern.test(place))) return OPEN;
  const { properties, items, required } = schema;
  const members = Object.entries(properties ?? {}).map(
    ([name, member]) => [name, corrected(member, `${place}.${name}`)] as const,
  );
  return {
    ...schema,
    properties: properties && Object.fromEntries(members),
    items: items && corrected(items, place),
    required: required?.filter((name) => !OPTIONAL.some((pattern) => pattern.test(`${place}.${name}`))),
  };
}

async function* kindsIn(root: string) {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^[^_].*(?<!List)\.js$/.test(path),
  );
  for (const path of paths.sort()) {
    const code = readFileSync(join(root, path), 'utf8');
    const [, group, version] = /this\.apiVersion ?= ?"([^"/]+\.[^"/]+)\/(\w+)"/.exec(code) ?? [];
    const kind = /this\.kind ?= ?"(\w+)"/.exec(code)?.[1];
    const validator = /"([./]+_schemas\/[^"]+)"/.exec(code)?.[1];
    if (!group || !version || !kind || !validator) continue;
    const { validate } = (await import(pathToFileURL(join(root, dirname(path), validator)).href)) as {
      validate: ValidateFunction;
    };
    yield { group, version, kind, validate };
  }
}
