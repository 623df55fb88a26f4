// What one release of kube-apiserver says about itself.
import { Release } from '../../src/formats/release.js';
import type { TypeShape } from '../../src/schema/type-shape.js';
import { ApiServer, apiPath, type Resource } from './api-server.js';

export interface PublishedShape extends TypeShape {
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
    const { gitVersion, major, minor } = await server.get<Record<string, string>>('/version');
    const release = String(Release.parse(gitVersion ?? '') ?? `${major}.${minor}`);
    const found: Survey = { release, served: [], offered, schemas: {} };
    for (const resource of await server.resources()) {
      const { warning } = await server.send('GET', `${apiPath(resource.apiVersion)}/${resource.name}?limit=1`);
      found.served.push({ ...resource, warning });
    }
    for (const apiVersion of new Set(found.served.map((resource) => resource.apiVersion))) {
      const document = await server.get<{ components: Pick<Survey, 'schemas'> }>(`/openapi/v3${apiPath(apiVersion)}`);
      Object.assign(found.schemas, document.components.schemas);
    }
    return found;
  } finally {
    await server.stop();
  }
}
