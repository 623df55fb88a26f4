// The `schemas` of the configuration.
import { lazy, memoize } from '../../../collections.js';
import type { Config } from '../../../config/config.js';
import type { Releases } from '../../../formats/release.js';
import { listOf } from '../../../formats/wording.js';
import type { Content } from '../../../git/tree.js';
import type { CreateProvider, SchemaAnswer, SchemaFault, SchemaProvider } from '../../kind-schema.js';
import { customKind } from '../custom-kind.js';
import { CRD_MARK, definitionsIn } from '../definition-files.js';
import { NOT_CHECKED } from '../keywords.js';
import { Downloads, LocationError } from './download.js';
import { readJsonSchema } from './json-schema.js';
import { LocalFiles } from './local-files.js';
import { fillTemplate, hasKnownVariables, REGISTRY_LAYOUT, TEMPLATE_VARIABLES } from './template.js';

const REMOTE = /^https?:\/\//;

interface Readers {
  files: LocalFiles;
  downloads: Downloads;
}

/** One provider for each location. One that cannot be read answers with a fault and no schema. */
export function locationProviders({ comparison, config }: Parameters<CreateProvider>[0]): SchemaProvider[] {
  const readers = { files: new LocalFiles(comparison.root, config.tree), downloads: new Downloads() };
  return config.schemas.flatMap((location, index) => {
    // kubeconform's name for the built-in kinds.
    if (location === 'default') return [];
    if (!hasKnownVariables(location))
      config.refuse(['schemas', index], `may use only ${listOf(TEMPLATE_VARIABLES, 'and')}, as in {{.Group}}`);
    if (REMOTE.test(location) && !URL.canParse(location.replace(/[{} ]/g, '')))
      config.refuse(['schemas', index], 'is not a URL');
    const isRegistry = REMOTE.test(location) && !/\.(?:ya?ml|json)(?:\?|$)/i.test(location);
    const template = isRegistry ? location.replace(/\/$/, '') + REGISTRY_LAYOUT : location;
    const provider = template.includes('{{')
      ? templateProvider(template, readers, config)
      : crdsProvider(location, readers);
    return (request: Parameters<SchemaProvider>[0]) => provider(request).catch((error) => unreadable(location, error));
  });
}

function crdsProvider(location: string, { files, downloads }: Readers): SchemaProvider {
  const definitions = lazy(async () => {
    if (!REMOTE.test(location)) {
      if (!files.exists(location)) throw new LocationError('it is not there');
      return definitionsIn(files.read(location));
    }
    const bytes = await downloads.get(location, (content) => content.includes(CRD_MARK));
    if (!bytes) throw new LocationError('the server has no such file');
    return definitionsIn([[shown(location), { type: 'file', bytes } satisfies Content]]);
  });
  return async ({ manifest: { id }, releases }) => (await definitions())(id.groupKind)[0]?.answer(id.version, releases);
}

function templateProvider(template: string, { files, downloads }: Readers, config: Config): SchemaProvider {
  const folder = template.slice(0, template.lastIndexOf('/', template.indexOf('{{')) + 1);
  async function read(location: string): Promise<Buffer | undefined> {
    if (REMOTE.test(location)) return downloads.get(location, (content) => readJsonSchema(content) !== undefined);
    if (!files.exists(folder)) throw new LocationError('its folder is not there');
    const [content] = files.read(location).values();
    return content && (content.type === 'file' ? content.bytes : Buffer.alloc(0));
  }
  const answers = memoize((location: string) =>
    memoize(async (releases: Releases): Promise<SchemaAnswer | undefined> => {
      const bytes = await read(location);
      if (!bytes) return undefined;
      const schema = readJsonSchema(bytes);
      if (!schema) throw new LocationError('it holds no schema');
      const faults = /"\$ref"\s*:\s*"/.test(bytes.toString())
        ? [notChecked(`was checked only in part, as the schema from ${shown(location)} uses $ref`)]
        : [];
      // A JSON Schema tells neither of these, and so they are as most resources have them.
      return { schema: await customKind({ schema, namespaced: true, status: true }, releases), faults };
    }),
  );
  return async ({ manifest, releases }) => {
    const location = fillTemplate(template, manifest.id, config.versions.kubernetes);
    return location === undefined ? undefined : answers(location)(releases);
  };
}

function unreadable(location: string, error: unknown): SchemaAnswer {
  if (!(error instanceof LocationError)) throw error;
  return { faults: [notChecked(`may have a schema at ${shown(location)}, which could not be read: ${error.message}`)] };
}

function notChecked(what: string): SchemaFault {
  return { rule: NOT_CHECKED, path: [], what };
}

/** A URL's user and query may hold a token. */
function shown(location: string): string {
  return REMOTE.test(location) ? location.replace(/(?<=\/\/)[^/]*@|\?.*/g, '') : location;
}
