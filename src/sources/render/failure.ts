import type { FieldPath } from '../../manifest/field.js';

/** Where a fault of a build is, as far as that is known. */
export interface Culprit {
  file: string;
  line?: number;
  path?: FieldPath;
}

/** The owner would fail to build the scope too. */
export class BrokenBuild extends Error {
  constructor(
    message: string,
    readonly culprit?: Culprit,
    readonly traits: {
      /** The message holds a tool's own words, which may quote a secret. */
      quotesTool?: boolean;
      /** What is missing is often supplied from outside git: a required value, a file of secrets. */
      lacksInput?: boolean;
    } = {},
  ) {
    super(message);
  }
}

/** The owner may well build the scope, but it cannot be done from git alone. */
export class NotRendered extends Error {}

export type Failure = BrokenBuild | NotRendered;

export function isFailure(value: unknown): value is Failure {
  return value instanceof BrokenBuild || value instanceof NotRendered;
}
