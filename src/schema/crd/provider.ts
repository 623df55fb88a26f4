import { lazy, memoize } from '../../collections.js';
import { namesKind } from '../../config/kinds.js';
import type { Releases } from '../../formats/release.js';
import type { CreateProvider, SchemaProvider } from '../kind-schema.js';
import { bundledProvider } from './bundled.js';
import { customKind } from './custom-kind.js';
import { NOT_CHECKED } from './keywords.js';
import { repositoryProvider } from './repository.js';

/** The repository's own CRDs come first, then the configured locations, then the bundled schemas. */
export const crdProvider: CreateProvider = (run) => {
  const { comparison, config } = run;
  const providers = lazy(async () => [
    repositoryProvider(comparison),
    ...(config.schemas.length > 0 ? (await import('./locations/index.js')).locationProviders(run) : []),
    bundledProvider(),
    ownRulesProvider(config.customRules.flatMap(({ kinds }) => kinds)),
  ]);
  return async (request) => {
    for (const provider of await providers()) {
      const answer = await provider(request);
      if (answer) return answer;
    }
    return undefined;
  };
};

/** A team's rule runs even on a kind whose schema is not known. */
function ownRulesProvider(kinds: readonly string[]): SchemaProvider {
  const schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const open = memoize((releases: Releases) => customKind({ schema, namespaced: true, status: true }, releases));
  const what =
    'has no known schema, so only its metadata and the custom rules were checked. Add its CRD to the repository, or to "schemas" in .preapply.yaml';
  return async ({ manifest, releases }) =>
    namesKind(kinds, manifest.id)
      ? { schema: await open(releases), faults: [{ rule: NOT_CHECKED, path: [], what }] }
      : undefined;
}
