import type { Finding } from '../verdict/result.js';

/** Addresses that only the caller of a format can know. */
export interface Links {
  /** The page of a rule. Without one, the reader is told of `preapply explain`. */
  rule?: (id: string) => string | undefined;
  finding?: (finding: Finding) => string;
}

/** A file's path as part of a URL. */
export function urlPath(file: string): string {
  return file.split('/').map(encodeURIComponent).join('/');
}
