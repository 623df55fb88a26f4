import { Constructor } from './construct.js';
import { parseDocument } from './events.js';
import type { FieldPath } from './field.js';
import type { Json } from './json.js';
import { LIMITS } from './limits.js';
import type { Location } from './manifest.js';
import { Outline } from './outline.js';
import { splitDocuments, type Chunk } from './split.js';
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
        const constructor = new Constructor(parseDocument(chunk.text), budget);
        const value = constructor.document();
        if (value !== null) this.documents.push(this.document(chunk, value, constructor.duplicateKeys));
      }
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      this.documents.length = 0;
      const offset = Math.min(start + Math.max(0, error.offset), Math.max(0, this.text.length - 1));
      this.failure = {
        at: { file: path, ...this.lines.position(offset) },
        reason: error.message,
        overLimit: error.overLimit,
      };
    }
  }

  get lines(): LineIndex {
    return (this.lineIndex ??= new LineIndex(this.text));
  }

  private document(chunk: Chunk, value: Json, duplicateKeys: readonly FieldPath[]): SourceDocument {
    let outline: Outline | undefined;
    const locate = (path: FieldPath): Location => {
      const place = (outline ??= new Outline(chunk.text)).locate(path);
      const start = this.lines.position(chunk.offset);
      // A JSON object may start in the middle of a line, where the outline's columns do not hold.
      if (place.line === 1 && start.column > 1) return { file: this.path, ...start };
      return { ...place, file: this.path, line: start.line + place.line - 1 };
    };
    return { value, duplicateKeys, locate };
  }
}

export function isYamlOrJson(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}
