import type { Release, System } from '../formats/release.js';
import type { Tree } from '../git/tree.js';
import type { FieldPath } from '../manifest/field.js';
import type { FailOn } from '../options.js';

export type ApplyMode = 'client-side' | 'server-side';
export type RuleSetting = 'error' | 'warning' | 'notice' | 'off';

export interface CustomRuleSetting {
  /** The rule's id is `custom/` and this. */
  name: string;
  /** `Deployment`, or `apps/Deployment` to name the group too. */
  kinds: string[];
  /** Paths such as `spec.containers[*].image`. A rule has either this or `expression`. */
  immutable?: string[];
  /** CEL over `object` and `oldObject`, true where all is well. */
  expression?: string;
  /** Where a failed expression's finding sits. */
  path?: string;
  message?: string;
  severity?: 'error' | 'warning';
}

export interface ScopeSetting {
  path: string;
  type?: 'directory' | 'kustomize' | 'helm';
  recursive?: boolean;
  namespace?: string;
  release?: string;
  /** Values files, from the repository's root. */
  values?: string[];
  /** Flux `postBuild` variables. */
  variables?: Record<string, string>;
}

/** `.preapply.yaml`, checked and with its defaults. */
export interface Config {
  /** Only those that the user stated. */
  versions: Partial<Record<System, Release>>;
  apply: 'auto' | ApplyMode;
  rules: Record<string, RuleSetting>;
  overrides: { paths: string[]; rules: Record<string, RuleSetting> }[];
  ignore: string[];
  waivers: boolean;
  failOn: FailOn;
  strict: boolean;
  /** The data of Knative's config maps, by the map's name, such as `config-features`. */
  knative: Record<string, Record<string, string>>;
  schemas: string[];
  customRules: CustomRuleSetting[];
  scopes: ScopeSetting[];
  remoteHosts: string[];
  /** The side that the configuration was read from. Files that it names are read from there too. */
  tree: Tree;
  /** Ends the run with exit 2, naming the file and the line of this path, such as `['custom-rules', 0, 'expression']`. */
  refuse(path: FieldPath, reason: string): never;
}
