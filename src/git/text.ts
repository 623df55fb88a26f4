import { decodeText } from '../manifest/text.js';
import type { Content, Tree } from './tree.js';

/** Empty for anything but a file within the limit of size. */
export function textOf(content: Content | undefined): string {
  return content?.type === 'file' ? decodeText(content.bytes) : '';
}

export function textsIn(tree: Tree, paths: readonly string[]): string[] {
  return [...tree.read(paths).values()].map(textOf);
}
