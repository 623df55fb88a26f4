// What one release of kube-apiserver says about itself.
import { Release } from '../../src/formats/release.js';
import type { Json } from '../../src/manifest/json.js';
import type { TypeShape } from '../../src/schema/type-shape.js';
import { ApiServer, apiPath, type Resource } from './api-server.js';

export interface PublishedShape extends TypeShape {
  enum?: Json[];
  allOf?: PublishedShape[];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

export interface Survey {
  release: string;
  /** With default settings. `warning` is what the server says when the kind is used. */
  served: (Resource & { warning: string | undefined })[];
  /** With every alpha and beta API switched on. */
  offered: Resource[];
  schemas: Record<string, PublishedShape>;
}

const EVERYTHING_ON = ['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true'];

export async function survey(program: string): Promise<Survey> {
  const open = await ApiServer.start(program, EVERYTHING_ON);
  const offered = await open.resources().finally(() => open.stop());

  const server = await ApiServer.start(program);
  try {
    const served: Survey['served'] = [];
    for (const resource of await server.resources()) {
      const { warning } = await server.send('GET', `${apiPath(resource.apiVersion)}/${resource.name}?limit=1`);
      served.push({ ...resource, warning });
    }
    const schemas = await publishedSchemas(
      server,
      served.map(({ apiVersion }) => apiVersion),
    );
    return { release: await releaseOf(server), served, offered, schemas };
  } finally {
    await server.stop();
  }
}

export async function releaseOf(server: ApiServer): Promise<string> {
  const { gitVersion } = await server.get<{ gitVersion: string }>('/version');
  return String(Release.of(gitVersion));
}

export async function publishedSchemas(server: ApiServer, apiVersions: readonly string[]): Promise<Survey['schemas']> {
  const schemas: Survey['schemas'] = {};
  for (const apiVersion of new Set(apiVersions)) {
    const document = await server.get<{ components: Pick<Survey, 'schemas'> }>(`/openapi/v3${apiPath(apiVersion)}`);
    Object.assign(schemas, document.components.schemas);
  }
  return schemas;
}

export function schemaNameOf(schemas: Survey['schemas'], apiVersion: string, kind: string): string {
  const describesIt = (name: string) =>
    schemas[name]?.['x-kubernetes-group-version-kind']?.some(
      (id) => id.kind === kind && [id.group, id.version].filter(Boolean).join('/') === apiVersion,
    );
  return Object.keys(schemas).find(describesIt) ?? '';
}
