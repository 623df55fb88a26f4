import { Constructor } from './construct.js';
import { parseDocument } from './events.js';
import type { FieldPath } from './field.js';
import type { Json } from './json.js';
import { LIMITS } from './limits.js';
import type { Location } from './manifest.js';
import { Outline } from './outline.js';
import { splitDocuments, type Chunk } from './split.js';
import { kubectlRefusal } from './strictness.js';
import { decodeText, LineIndex } from './text.js';
import { YamlError } from './yaml-error.js';

export interface SourceDocument {
  value: Json;
  duplicateKeys: readonly FieldPath[];
  /** The place of a field, or else of its nearest written parent. */
  locate(path: FieldPath): Location;
}

export interface ReadFailure {
  at: Location;
  /** Completes "It cannot be read: …". It never quotes the file. */
  reason: string;
  /** Past one of our limits, though kubectl might read it. */
  overLimit: boolean;
}

/** A YAML or JSON file, read as kubectl reads it. */
export class SourceFile {
  readonly text: string;
  /** Empty documents are left out. None where the file cannot be read. */
  readonly documents: SourceDocument[] = [];
  readonly failure?: ReadFailure;
  /** Set where the documents could be read, but kubectl would refuse the file. */
  readonly kubectlRefusal?: ReadFailure;
  private lineIndex?: LineIndex;

  constructor(
    readonly path: string,
    content: Uint8Array | string,
  ) {
    this.text = typeof content === 'string' ? content : decodeText(content);
    const budget = { aliasExpansion: LIMITS.aliasExpansion };
    let start = 0;
    try {
      for (const chunk of splitDocuments(this.text)) {
        start = chunk.offset;
        const parsed = parseDocument(chunk.text);
        const constructor = new Constructor(parsed, budget);
        const value = constructor.document();
        // Mending keeps lines but moves offsets.
        const refusal = parsed.text === chunk.text ? kubectlRefusal(parsed) : undefined;
        if (refusal) this.kubectlRefusal ??= this.failureOf(refusal, start);
        if (value !== null)
          this.documents.push({ value, duplicateKeys: constructor.duplicateKeys, locate: this.locator(chunk) });
      }
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      this.documents.length = 0;
      this.failure = this.failureOf(error, start);
    }
  }

  get lines(): LineIndex {
    return (this.lineIndex ??= new LineIndex(this.text));
  }

  private failureOf({ message, offset, overLimit }: YamlError, start: number): ReadFailure {
    const within = Math.min(start + Math.max(0, offset), Math.max(0, this.text.length - 1));
    return { at: { file: this.path, ...this.lines.position(within) }, reason: message, overLimit };
  }

  private locator(chunk: Chunk): SourceDocument['locate'] {
    let outline: Outline | undefined;
    return (path) => {
      const place = (outline ??= new Outline(chunk.text)).locate(path);
      const start = this.lines.position(chunk.offset);
      // A JSON object may start in the middle of a line, where the outline's columns do not hold.
      if (place.line === 1 && start.column > 1) return { file: this.path, ...start };
      return { ...place, file: this.path, line: start.line + place.line - 1 };
    };
  }
}
