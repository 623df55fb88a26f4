import { lazy } from '../collections.js';
import type { CreateProvider, SchemaProvider } from './kind-schema.js';
import { kubernetesProvider } from './kubernetes/provider.js';

// Each is loaded only for an object of its groups.
const OTHER_PROVIDERS: [groups: RegExp, load: () => Promise<CreateProvider>][] = [
  [/\.knative\.dev$/, async () => (await import('./knative/provider.js')).knativeProvider],
  [/^argoproj\.io$/, async () => (await import('./argo-rollouts/provider.js')).argoRolloutsProvider],
  [/\.openshift\.io$|^$/, async () => (await import('./openshift/provider.js')).openshiftProvider],
  [/./, async () => (await import('./crd/provider.js')).crdProvider],
];

/** Finds the schema of any object: the first provider that knows its kind answers. */
export const createCatalog: CreateProvider = (run): SchemaProvider => {
  const builtIn = kubernetesProvider(run);
  const others = OTHER_PROVIDERS.map(([groups, load]) => ({ groups, provider: lazy(async () => (await load())(run)) }));
  return async (request) => {
    let answer = await builtIn(request);
    for (const { groups, provider } of others) {
      if (!answer && groups.test(request.manifest.id.group)) answer = await (await provider())(request);
    }
    return answer;
  };
};
