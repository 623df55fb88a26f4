export type Severity = 'error' | 'warning' | 'notice';
export interface Finding {
    rule: string;
    severity: Severity;
    /** One sentence or more a line: what is wrong, what will happen, the way out. It may quote the user's text. */
    message: string;
    /** Relative to the repository's root. */
    file: string;
    line: number;
    column: number;
    /** Such as `Deployment shop/cart`. Null for a fault of the file itself. */
    resource: string | null;
    /** Such as `spec.containers[0].image`. Null for a fault of the file itself, and empty for the object as a whole. */
    path: string | null;
    /** Stays the same when lines move or the file is renamed. Unique within a result. */
    fingerprint: string;
    /** The scopes in which it holds. */
    scopes: string[];
    /** Set where the change removes the place, so that `file` and `line` are those of the base. */
    side?: 'base';
    /** The source line. Absent where it could hold a value of a Secret. */
    excerpt?: string;
    suggestion?: Suggestion;
}
export interface Suggestion {
    /** Replaces the finding's whole line, line ending aside. */
    text: string;
    /** False where it undoes what the author meant, as restoring an old value does. */
    keepsIntent: boolean;
}
/** What merging does to one object. */
export interface ForecastEntry {
    resource: string;
    action: 'created' | 'updated' | 'recreated' | 'deleted' | 'orphaned';
    file: string;
    scopes: string[];
    /** Sentences. */
    effects: string[];
}
export interface NotChecked {
    file: string;
    resource: string | null;
    reason: string;
}
export interface Summary {
    /** By `fail-on` and `strict`. The command exits 0 exactly when this is true. */
    passed: boolean;
    errors: number;
    warnings: number;
    notices: number;
    /** Objects that were judged. */
    checked: number;
    /** The length of `skipped`. */
    notChecked: number;
    /** Sentences about the run as a whole, such as a release that is checked as another. Absent where there is none. */
    notes?: string[];
}
export interface CheckResult {
    /** The version of this format. */
    version: 1;
    /** Errors first, then by file and line. */
    findings: Finding[];
    changes: ForecastEntry[];
    skipped: NotChecked[];
    summary: Summary;
}
