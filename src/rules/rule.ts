import type { ReleaseRange, Releases, System } from '../formats/release.js';
import type { Field } from '../manifest/field.js';
import type { Fix } from '../manifest/fix.js';
import type { ObjectId } from '../manifest/manifest.js';
import type { KindSchema } from '../schema/kind-schema.js';
import type { Delivery } from '../sources/scope.js';

/** The other objects that are applied with this one, as written: no defaults, and possibly malformed. */
export interface Neighbours {
  /** All of a kind in the judged object's namespace, or in `namespace`. One that names no namespace is in any. */
  ofKind(groupKind: string, namespace?: string): readonly Field[];
  /** As `ofKind`, but it may leave out those that nowhere hold this text, which spares reading them. */
  mentioning(groupKind: string, text: string): readonly Field[];
  find(groupKind: string, name: string, namespace?: string): Field | undefined;
  /** Whether this change takes the object out of the cluster. */
  deletes(groupKind: string, name: string, namespace?: string): boolean;
}

interface Subject {
  id: ObjectId;
  releases: Releases;
  scope: Neighbours;
  /** The scope as it was on the base. */
  oldScope: Neighbours;
  delivery: Delivery;
}

export interface Change extends Subject {
  /** As the server would store it: merged with the live object and defaulted. */
  object: Field;
  /** The live object, defaulted. Undefined on a create. */
  old: Field | undefined;
  /** The manifest as its author wrote it. */
  written: Field;
  /** The base's manifest as written. */
  oldWritten: Field | undefined;
  schema: KindSchema;
  /** The way of applying that is being tried. */
  mode: NonNullable<Delivery['mode']>;
}

export interface Deletion extends Subject {
  /** The base's manifest as written. */
  old: Field;
}

export interface Details {
  /** Replace the rule's own sentences. */
  consequence?: string;
  remedy?: string;
  /** Makes it a warning. It completes "Whether it is refused depends on …". */
  dependsOn?: string;
  /** Makes it a warning, for what is accepted but harmful, in a rule that also gives errors. */
  severity?: 'warning';
  fix?: Fix;
  /** The rule could not be evaluated. The report goes to what was not checked. */
  notChecked?: boolean;
}

/**
 * `what` follows the field's path in a sentence, with no full stop: `is 70000, but must be from 1 to 65535`.
 * A report on an unknown value, or one that shows an unknown value, is dropped.
 */
export type Report = (field: Field, what: string, details?: Details) => void;

export interface RuleDocs {
  /** One line that says what must hold. */
  summary: string;
  /** Why the rule exists, and its conditions. Markdown. */
  why: string;
  /** Whole manifests that raise the rule. A test runs each. `files` are other files of the repository, on both sides. */
  example: { base?: string; head: string; files?: Record<string, string> };
}

export interface Rule {
  /** `system/kebab-case`. Users' configurations hold it, so it never changes. */
  id: string;
  /** Such as `apps/Deployment` or `Service`. `*` is every kind that has a schema. */
  kinds: readonly string[] | '*';
  releases?: ReleaseRange & { system: System };
  severity: 'error' | 'warning';
  /** What will happen, as a sentence. */
  consequence: string;
  /** The way out, as a sentence. */
  remedy: string;
  docs: RuleDocs;
  /**
   * The kinds that it looks up in the scope. A change to one of them has untouched objects judged again.
   * With `fields`, only its deletion or a change to one of those dotted paths does, which keeps common changes cheap.
   */
  reads?: readonly (string | { kind: string; fields: readonly string[] })[];
  /** Loads what `check` needs. It is awaited before the rule first runs. */
  prepare?(): Promise<void>;
  /** A rule with neither function only documents a `SchemaFault` or a `SourceFault`. */
  check?(change: Change, report: Report): void;
  checkDeletion?(deletion: Deletion, report: Report): void;
}

type Defaulted = 'severity' | 'consequence';

export function createRule(rule: Omit<Rule, Defaulted> & Partial<Pick<Rule, Defaulted>>): Rule {
  return { severity: 'error', consequence: 'The API server refuses it, so the sync will fail.', ...rule };
}
