export type FailOn = 'error' | 'warning' | 'never';
export interface CheckOptions {
    /** A directory in the repository. Default: the current one. */
    cwd?: string;
    /** Files or directories, relative to `cwd`. Only scopes with an input there are checked. Default: the whole repository. */
    paths?: readonly string[];
    /** The branch or commit that stands in for the cluster. Default: the default branch. */
    base?: string;
    /** Compare with `base` itself and not with its merge base, as for a push or in a shallow clone. */
    exactBase?: boolean;
    /** The commit to check. Default: the working tree, untracked files included. */
    head?: string;
    /** Audit every manifest as if it were new. */
    all?: boolean;
    /** The configuration file, relative to `cwd`. Default: `.preapply.yaml` at the repository's root. */
    config?: string;
    /** Read the configuration, and the schemas that it names, from the base, so that a change cannot switch off its gate. */
    configFromBase?: boolean;
    /** The lowest severity that fails the check. Overrides the configuration. */
    failOn?: FailOn;
    /** Fail the check when something was not checked. Overrides the configuration. */
    strict?: boolean;
    /** Check only one part of the scopes. */
    shard?: Shard;
    /** Added to the environment of git, such as the credentials that a partial clone needs to read its files. */
    gitEnv?: Readonly<Record<string, string>>;
    onProgress?: (done: number, total: number) => void;
}
export interface Shard {
    /** From 1. */
    index: number;
    count: number;
}
/** Reads `2/5`. */
export declare function parseShard(text: string): Shard;
export declare function validShard(shard: Shard, shown?: string): Shard;
