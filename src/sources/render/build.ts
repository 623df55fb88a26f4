// What to render, as plain data: two builds with the same JSON and the same inputs give the same objects.
import type { FieldPath } from '../../manifest/field.js';
import type { JsonObject } from '../../manifest/json.js';

export type Build = DirectoryBuild | KustomizeBuild | HelmBuild | NoBuild;

/** What the owner does to each object after the tool has run. */
export interface Finishing {
  /** For objects that name none. */
  namespace?: string;
  /** `unknown`: something unseen may fill in `${NAME}`. Unset: it is sent as written. */
  variables?: Variables | 'unknown';
  /** Flux with no decryption refuses an encrypted Secret. */
  refusesEncrypted?: boolean;
  /** Labels and annotations for the object itself, and not for its selectors or templates. */
  commonMetadata?: JsonObject;
}

/** Flux's `postBuild`. */
export interface Variables {
  /** Null is defined, with a value that git cannot know or that must not be shown. */
  values: Record<string, string | null>;
  /** The cluster may define others. */
  open: boolean;
  /** An unset variable is empty and no error, as before kustomize-controller 1.9. */
  lenient: boolean;
}

interface Rooted extends Finishing {
  directory: string;
}

export interface DirectoryBuild extends Rooted {
  tool: 'directory';
  files: readonly string[];
  /** Whose rules say which of the files count. */
  reader?: 'flux' | 'argocd';
}

export interface KustomizeBuild extends Rooted {
  tool: 'kustomize';
  /** Fields of a kustomization, to merge into the directory's own or to stand in for it. */
  edits?: JsonObject;
  /** Flux sees a filtered copy of the repository: these are the patterns of its GitRepository. */
  flux?: { ignore: string };
}

export interface RemoteChart {
  /** A chart repository, or with `oci://` a registry. */
  repository: string;
  name: string;
  /** A version, a range of versions, or a digest. */
  version: string;
}

export type HelmValues =
  | { file: string }
  | { inChart: string }
  | { inline: JsonObject }
  | { text: string }
  | { flag: 'set' | 'set-string'; name: string; value: string }
  | { flag: 'set-file'; name: string; file: string };

export interface HelmBuild extends Rooted {
  tool: 'helm';
  /** Unset for the chart in `directory`. */
  remote?: RemoteChart;
  release: string;
  /** Weakest first. */
  values: readonly HelmValues[];
  /** The chart's own values.yaml is left out. */
  withoutDefaults?: boolean;
  /** Names values that only the cluster holds. */
  unseenValues?: string;
  /** Build metadata that is added to the chart's version. */
  versionSuffix?: string;
  /** Argo CD only ever templates: there is no upgrade, and `lookup` finds nothing. */
  templatesOnly?: boolean;
  skipCrds?: boolean;
  skipSchema?: boolean;
  kubeVersion?: string;
  apiVersions?: readonly string[];
  /** Kustomize edits that are made to the output, one after another. */
  postRenderers?: readonly JsonObject[];
}

/** The owner's source is not in the repository, or not of a kind that can be rendered. */
export interface NoBuild extends Rooted {
  tool: 'none';
  reason: string;
  /** The owner's settings, so that a change to them is listed as not checked. */
  settings: JsonObject;
  /** All of `directory` is its input, and none of it is judged alone. */
  claims?: boolean;
}

/** An object as a tool printed it. */
export interface Built {
  object: JsonObject;
  /** The file of the repository that chiefly defines it, if any does. */
  file?: string;
  duplicateKeys?: readonly FieldPath[];
  /** It comes from a chart's crds/. */
  installedOnce?: boolean;
}
