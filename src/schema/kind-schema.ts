import type { ApplyMode, Config } from '../config/config.js';
import type { NameFormat } from '../formats/names.js';
import type { Releases } from '../formats/release.js';
import type { Comparison } from '../git/tree.js';
import type { FieldPath } from '../manifest/field.js';
import type { Fix } from '../manifest/fix.js';
import type { JsonObject } from '../manifest/json.js';
import type { Manifest } from '../manifest/manifest.js';
import type { LoadedScope } from '../sources/scope.js';
import type { Shape } from './shape.js';

/** What the server knows about one version of one kind. */
export interface KindSchema {
  shape: Shape;
  namespaced: boolean;
  /** Served from a CRD rather than from Go types. That changes how it is patched and what null means. */
  custom: boolean;
  /** Faults of the manifest as written, which stop the server from decoding it: wrong types, unknown fields. */
  checkWritten(written: JsonObject): SchemaFault[];
  /** Fills in, in place, what the server would. `live` is the stored object on an update. */
  applyDefaults(object: JsonObject, live: JsonObject | undefined, mode?: ApplyMode | 'replace'): void;
  /** Faults of the object as it would be stored: required fields, bounds, CEL. */
  checkStored(stored: JsonObject, live: JsonObject | undefined): SchemaFault[];
  /**
   * Settings of the cluster that bear on this kind, where the repository tells them: Knative's config maps.
   * A setting has several values where environments disagree.
   */
  settings?: ReadonlyMap<string, readonly string[]>;
  /** What `metadata.name` must be, where that is not a DNS subdomain. */
  nameFormat?: NameFormat;
}

export interface SchemaFault {
  /** The id of the rule that reports it, or `not-checked` for a part of the schema that could not be evaluated. */
  rule: string;
  path: FieldPath;
  /** Follows the path in a sentence: `is not a field of a container`. */
  what: string;
  remedy?: string;
  /** Makes it a warning. It completes "Whether it is refused depends on …". */
  dependsOn?: string;
  fix?: Fix;
  /** Set where only one way of applying refuses it. A replace counts as client-side. */
  mode?: ApplyMode;
  /** Set where it holds only for a patch, or only for a whole object, as a client-side create or a replace sends. */
  patched?: boolean;
}

export interface SchemaRequest {
  manifest: Manifest;
  /** Which side the manifest is from. A CRD counts as it is at the head, except to tell what the base already had. */
  side: 'base' | 'head';
  scope: LoadedScope;
  releases: Releases;
}

export type SchemaAnswer =
  /** `faults` are about the API itself, such as a deprecated version. */
  | { schema: KindSchema; faults?: SchemaFault[] }
  /** The kind is known, and the object cannot be read any further: a removed API, a version that is not served. */
  | { schema?: undefined; faults: SchemaFault[] };

/** Answers for the kinds that it knows, and gives undefined for the rest. It caches, as it is asked for each object. */
export type SchemaProvider = (request: SchemaRequest) => Promise<SchemaAnswer | undefined>;

/** Makes a provider for one run. */
export type CreateProvider = (run: { comparison: Comparison; config: Config }) => SchemaProvider;
