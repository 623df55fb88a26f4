// Far above real manifests: the API server takes 3 MiB a request, and bundles of CRDs reach several MB.
export const LIMITS = {
  fileBytes: 32 * 2 ** 20,
  /** Lines and commas in one document, which bound the number of its values. */
  documentItems: 1_000_000,
  nesting: 200,
  /** What the aliases of one file may expand to, in characters. */
  aliasExpansion: 16 * 2 ** 20,
} as const;
