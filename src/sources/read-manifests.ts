import type { Content, Tree } from '../git/tree.js';
import { LIMITS } from '../manifest/limits.js';
import type { Manifest } from '../manifest/manifest.js';
import { looksLikeManifest, recognise, type Stray } from '../manifest/recognise.js';
import { SourceFile } from '../manifest/source-file.js';
import { decodeText } from '../manifest/text.js';
import type { SourceFault } from './scope.js';

/** What one plain file holds. */
export interface FileReading {
  manifests: Manifest[];
  /** Why it could not be applied. */
  fault?: SourceFault;
}

/** The objects in some files of a tree. Files that cannot be read give none. */
export function manifestsIn(tree: Tree, paths: readonly string[]): Manifest[] {
  return [...tree.read(paths)].flatMap(([path, content]) => readManifests(path, content).manifests);
}

/** Other YAML is no fault, unless the file `wasManifest` on the base. */
export function readManifests(path: string, content: Content | undefined, wasManifest = false): FileReading {
  if (content?.type === 'too-large' && (wasManifest || looksLikeManifest(decodeText(content.start)))) {
    const message = `The file is not read: it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB.`;
    return {
      manifests: [],
      fault: { rule: 'yaml/limit', severity: 'error', at: { file: path, line: 1, column: 1 }, message },
    };
  }
  if (content?.type !== 'file') return { manifests: [] };
  const file = new SourceFile(path, content.bytes);
  if (file.failure) {
    if (!wasManifest && !looksLikeManifest(file.text)) return { manifests: [] };
    const { at, reason, overLimit } = file.failure;
    const message = `The file ${overLimit ? 'is not read' : 'does not parse'}: ${reason}.`;
    return { manifests: [], fault: { rule: overLimit ? 'yaml/limit' : 'yaml/syntax', severity: 'error', at, message } };
  }
  const { manifests, strays } = recognise(file);
  const stray = strays.find(({ lacks, resembles }) => manifests.length > 0 || lacks || (wasManifest && resembles));
  return { manifests, fault: stray && strayFault(stray) };
}

function strayFault({ at, lacks }: Stray): SourceFault {
  const message = lacks
    ? `The document has no ${lacks}.`
    : 'The document is not an object with an apiVersion and a kind.';
  return { rule: 'yaml/not-an-object', severity: 'error', at, message };
}
