import type { Scalar } from './json.js';

/** The one certain edit that clears a finding. */
export type Fix =
  /** A misspelt key. */
  | { rename: string }
  /** Text that YAML read as a number or a boolean: put it in quotes, as written. */
  | { quote: true }
  /** The same meaning, spelt as the server wants it. */
  | { set: Scalar }
  /** The old value. It undoes what the author meant, so it is suggested but never applied by `--fix`. */
  | { restore: Scalar };
