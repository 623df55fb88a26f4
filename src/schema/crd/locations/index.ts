// The `schemas` of the configuration.
import { lazy, memoize } from '../../../collections.js';
import type { Release, Releases } from '../../../formats/release.js';
import { listOf } from '../../../formats/wording.js';
import type { Content } from '../../../git/tree.js';
import type { CreateProvider, SchemaAnswer, SchemaProvider, SchemaRequest } from '../../kind-schema.js';
import { customKind } from '../custom-kind.js';
import { CRD_MARK, definitionsIn } from '../definition-files.js';
import { NOT_CHECKED } from '../keywords.js';
import { download } from './download.js';
import { readJsonSchema } from './json-schema.js';
import { LocalFiles } from './local-files.js';
import { LocationError } from './location-error.js';
import { fillTemplate, hasKnownVariables, REGISTRY_LAYOUT, TEMPLATE_VARIABLES } from './template.js';

const REMOTE = /^https?:\/\//;
const NAMES_FILE = /\.(?:ya?ml|json)(?:\?|$)/i;

/** A location that cannot be read ends the run: to go on would be to take it for one that has no schema. */
export function locationProviders({ comparison, config }: Parameters<CreateProvider>[0]): SchemaProvider[] {
  const files = new LocalFiles(comparison.root, [comparison.head, config.tree]);
  return config.schemas.flatMap((location, index) => {
    const refuse = (reason: string) => config.refuse(['schemas', index], reason);
    const mistake = mistakeIn(location);
    if (mistake) refuse(mistake);
    return providersAt(location, files, config.versions.kubernetes).map(
      (provider) => (request: SchemaRequest) =>
        provider(request).catch((error: unknown) => {
          if (!(error instanceof LocationError)) throw error;
          return refuse(`could not be read for ${request.manifest.id.groupKind}: ${error.message}`);
        }),
    );
  });
}

/** It never quotes the location, as a URL may hold a token. */
function mistakeIn(location: string): string | undefined {
  if (!hasKnownVariables(location)) return `may use only ${listOf(TEMPLATE_VARIABLES, 'and')}, as in {{.Group}}`;
  if (!REMOTE.test(location)) return undefined;
  const plain = location.replace(/[{} ]/g, '');
  if (!URL.canParse(plain)) return 'is not a URL';
  const { username, password } = new URL(plain);
  if (username || password) return 'must not hold a user or a password';
  return /^[^/]*\/\/[^/]*\{\{/.test(location) ? 'must name its host without a variable' : undefined;
}

function providersAt(location: string, files: LocalFiles, release: Release | undefined): SchemaProvider[] {
  // kubeconform's name for the built-in kinds.
  if (location === 'default') return [];
  if (NAMES_FILE.test(location))
    return [location.includes('{{') ? templateProvider(location, files, release) : crdsProvider(location, files)];
  const registry = templateProvider(location.replace(/\/$/, '') + REGISTRY_LAYOUT, files, release);
  return REMOTE.test(location) || location.includes('{{') ? [registry] : [crdsProvider(location, files), registry];
}

function crdsProvider(location: string, files: LocalFiles): SchemaProvider {
  const definitions = lazy(async () => {
    if (!REMOTE.test(location)) {
      if (!files.exists(location)) throw new LocationError('it is not there');
      return definitionsIn(files.read(location));
    }
    const bytes = await download(location, (content) => content.includes(CRD_MARK));
    if (!bytes) throw new LocationError('the server has no such file');
    return definitionsIn([[location.replace(/\?.*/, ''), { type: 'file', bytes } satisfies Content]]);
  });
  return async ({ manifest: { id }, releases }) => (await definitions())(id.groupKind)[0]?.answer(id.version, releases);
}

function templateProvider(template: string, files: LocalFiles, release: Release | undefined): SchemaProvider {
  const folder = template.slice(0, template.lastIndexOf('/', template.indexOf('{{')) + 1);
  const read = memoize(async (location: string): Promise<Buffer | undefined> => {
    if (REMOTE.test(location)) return download(location, (content) => readJsonSchema(content) !== undefined);
    if (!files.exists(folder)) throw new LocationError('its folder is not there');
    const [content] = files.read(location).values();
    if (content && content.type !== 'file') throw new LocationError('it is not a plain file of a readable size');
    return content?.bytes;
  });
  const answers = memoize((bytes: Buffer) => memoize((releases: Releases) => answerFrom(bytes, releases)));
  return async ({ manifest, releases }) => {
    for (const location of fillTemplate(template, manifest.id, release)) {
      const bytes = await read(location);
      if (bytes) return answers(bytes)(releases);
    }
    return undefined;
  };
}

async function answerFrom(bytes: Buffer, releases: Releases): Promise<SchemaAnswer> {
  const found = readJsonSchema(bytes);
  if (!found) throw new LocationError('it holds no schema');
  const { schema, unread } = found;
  const what = `was checked only in part, as its JSON Schema uses ${listOf(unread, 'and')}`;
  return {
    // A JSON Schema tells neither of these, and so they are as most resources have them.
    schema: await customKind({ schema, namespaced: true, status: !schema.required?.includes('status') }, releases),
    faults: unread.length > 0 ? [{ rule: NOT_CHECKED, path: [], what }] : [],
  };
}
