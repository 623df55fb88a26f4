import { lazy, memoize } from '../../collections.js';
import type { Content } from '../../git/tree.js';
import { splitDocuments } from '../../manifest/split.js';
import { decodeText } from '../../manifest/text.js';
import { YamlError } from '../../manifest/yaml-error.js';
import { readManifests } from '../../sources/read-manifests.js';
import { definitionOf, type Definition } from './definition.js';

/** Every whole CRD holds this text. */
export const CRD_MARK = 'openAPIV3Schema';

/** Finds the CRDs of a kind, such as `example.com/Widget`. */
export type FindDefinitions = (groupKind: string) => Definition[];

/** Parses only the documents whose text names the kind, so that other CRDs cost next to nothing. */
export function definitionsIn(contents: Iterable<[string, Content]>): FindDefinitions {
  const files = [...contents].flatMap(([path, content]) =>
    content.type === 'file' ? [{ bytes: content.bytes, documents: lazy(() => documentsOf(path, content.bytes)) }] : [],
  );
  return memoize((groupKind) => {
    const [group = '', kind = ''] = groupKind.split('/');
    if (!/^[-\w]+$/.test(kind)) return [];
    const naming = new RegExp(`\\bkind["']?\\s*:\\s*["']?${kind}(?![-\\w])`);
    return files
      .filter(({ bytes }) => bytes.includes(kind) && bytes.includes(group))
      .flatMap(({ documents }) => documents())
      .filter(({ text }) => naming.test(text))
      .flatMap(({ definitions }) => definitions())
      .filter((definition) => definition.groupKind === groupKind);
  });
}

function documentsOf(path: string, bytes: Buffer): { text: string; definitions: () => Definition[] }[] {
  const whole = decodeText(bytes);
  if (/(?:^|\/)templates\//.test(path) && whole.includes('{{')) return [];
  const read = (text: string) => readManifests(path, { type: 'file', bytes: Buffer.from(text) }).manifests;
  try {
    return splitDocuments(whole)
      .filter(({ text }) => text.includes(CRD_MARK))
      .map(({ text }) => ({ text, definitions: lazy(() => read(text).flatMap((one) => definitionOf(one) ?? [])) }));
  } catch (error) {
    if (error instanceof YamlError) return [];
    throw error;
  }
}
