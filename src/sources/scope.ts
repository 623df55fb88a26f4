import type { ApplyMode } from '../config/config.js';
import type { FieldPath } from '../manifest/field.js';
import type { Location, Manifest } from '../manifest/manifest.js';

/** A set of objects that are applied together. Finding one is cheap; `load` reads or renders it. */
export interface Scope {
  /** The same on both sides of a change, and fit to show: `apps/cart`, `flux:flux-system/apps`. */
  id: string;
  type: 'directory' | 'kustomize' | 'helm' | 'not rendered';
  /** Where it is rooted in the repository. */
  directory: string;
  /** How it was found, for `preapply scopes`. */
  why: string;
  /** The files that it is made from. In a gate, those that the change touches suffice. */
  inputs: readonly string[];
  load(): Promise<LoadedScope>;
}

export interface LoadedScope {
  scope: Scope;
  base: Side;
  head: Side;
  faults: SourceFault[];
  skipped: Skipped[];
  deliveryOf(before: Manifest | undefined, after: Manifest | undefined): Delivery;
}

/** The objects of a scope on one side of the change. */
export interface Side {
  /** Those that the change may have touched. Any other is the same on both sides. */
  touched: readonly Manifest[];
  /** As `ofKind`, but it may leave out those that nowhere hold this text. */
  mentioning(groupKind: string, text: string): readonly Manifest[];
  /** False if no object's API group ends in this. It parses no file. */
  mayHoldGroup(ending: string): boolean;
  /** The touched ones of this kind and name. It reads no other file. */
  touchedOfKind(groupKind: string, name: string): readonly Manifest[];
  /** All of a kind, such as `apps/Deployment`, touched or not; with `name`, only those of that name. */
  ofKind(groupKind: string, name?: string): readonly Manifest[];
}

/** How the owner of an object sends it to the cluster. `{}` means that nothing is known. */
export interface Delivery {
  /** `replace` is a PUT of the whole object. */
  mode?: ApplyMode | 'replace';
  /**
   * What happens instead of an update in place. `by` names the setting, as in `spec.force of Flux Kustomization apps`.
   * - `recreated-if-refused`: force. `recreated-always`: force with replace. Both turn a refused update into a warning.
   * - `hook`: made afresh on each sync, as intended, so there is no old object.
   * - `never-updated`: created once and then left alone. `never-applied`: not sent at all.
   */
  instead?: {
    action: 'recreated-if-refused' | 'recreated-always' | 'hook' | 'never-updated' | 'never-applied';
    by: string;
  };
  /** Fields that keep their live values on an update. */
  keptFields?: readonly FieldPath[];
  /** The owner makes a name out of `generateName`, which `kubectl apply` refuses to do. */
  generatesName?: boolean;
  /** The owner refuses a manifest that writes one key twice. */
  refusesDuplicateKeys?: boolean;
  /** Why the object stays in the cluster when it leaves git. Unset where it is, or may be, pruned. */
  orphanedBy?: string;
}

/** A fault in the files themselves, found before there is an object to judge. */
export interface SourceFault {
  /** One of the ids in `rules/source`. */
  rule: `${'yaml' | 'source'}/${string}`;
  severity: 'error' | 'warning';
  at: Location;
  /** The base has it too, which makes it a warning. */
  onBase?: boolean;
  /** Whole sentences: what is wrong. The rule adds what will happen and the way out. */
  message: string;
  resource?: string;
  path?: FieldPath;
}

/** Something that was not checked. */
export interface Skipped {
  file: string;
  resource?: string;
  /** Whole sentences, with the way to get it checked where there is one. */
  reason: string;
}
