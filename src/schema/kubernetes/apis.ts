import { readCompiled } from '../compiled.js';
import type { Lifetime } from '../type-shape.js';
import { longRemovedApis } from './removed.js';

/** One version of one built-in kind. */
export interface Api {
  /** The releases that can serve it, if need be with a flag. */
  exists: Lifetime;
  /** The releases that serve it by default. With none, we have no schema for it. */
  served?: Lifetime;
  type?: string;
  namespaced?: boolean;
  /** The release that deprecated it. */
  deprecated?: string;
  /** What to use instead, as in `apps/v1 Deployment`, where that is not just the kind's newest version. */
  successor?: string;
}

export interface NamedApi extends Api {
  apiVersion: string;
  group: string;
  kind: string;
}

let apis: readonly NamedApi[] | undefined;

/** In alphabetical order of version, with the long-removed ones last. */
export function builtInApis(): readonly NamedApi[] {
  apis ??= [...Object.entries(readCompiled<Record<string, Api>>('kubernetes-apis')), ...longRemovedApis()].map(
    ([key, api]) => {
      const [kind = '', version, group = ''] = key.split('/').reverse();
      return { ...api, apiVersion: group ? `${group}/${version}` : `${version}`, group, kind };
    },
  );
  return apis;
}
