/** Why a text cannot be read. The reason never quotes the text, which may be a Secret. */
export class YamlError extends Error {
  constructor(
    reason: string,
    /** In the text that was being read. */
    readonly offset: number,
    /** Ours to refuse, rather than kubectl's. */
    readonly overLimit = false,
  ) {
    super(reason);
  }
}
