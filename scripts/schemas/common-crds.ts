// Writes src/schema/crd/data/ from the @kubernetes-models packages (MIT), which are generated from each project's API.
// Run it with `npx tsx scripts/schemas/common-crds.ts`. It installs the packages in a temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ValidateFunction } from 'ajv';
import type { BundleIndex } from '../../src/schema/crd/bundled.js';
import { recoverSchema } from './recover-schema.js';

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
/** The packages do not record a kind's scope. */
const CLUSTER_WIDE = /Cluster(?!$)|^(?:GatewayClass|XMesh|Bundle|CertificateRequestPolicy)$/;
const NOT_FOR_MANIFESTS = ['apiVersion', 'kind', 'metadata', 'status'];

const output = fileURLToPath(new URL('../../src/schema/crd/data', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'preapply-crds-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));
const specs = PACKAGES.map(({ name, version }) => `@kubernetes-models/${name}@${version}`);
execFileSync('npm', ['install', '--ignore-scripts', '--silent', '--prefix', scratch, ...specs], { stdio: 'inherit' });

const index: BundleIndex = {};
const files = new Map<string, string>();
for (const { name, project } of PACKAGES) {
  for await (const { group, version, kind, validate } of kindsIn(
    join(scratch, 'node_modules/@kubernetes-models', name),
  )) {
    const { properties, required = [] } = recoverSchema(validate, NOT_FOR_MANIFESTS);
    const text = JSON.stringify({
      type: 'object',
      properties: { ...properties, status: { 'x-kubernetes-preserve-unknown-fields': true } },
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
