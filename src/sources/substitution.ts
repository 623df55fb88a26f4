// Whether something outside the manifests fills in `${NAME}`, in a repository where no owner says so.
import { textsIn } from '../git/text.js';
import type { Comparison } from '../git/tree.js';
import { isYamlOrJson } from '../manifest/file-names.js';
import { sameJson } from '../manifest/json.js';
import { withUnknownVariables } from './placeholders.js';
import { manifestsIn } from './read-manifests.js';

const VARIABLE = /(?<=\$\{)[A-Za-z_]\w*/g;
const TOOLS = ['envsubst', 'templatefile'];

/**
 * False only where the change brings the first variables into the manifests, and no other file names them or a tool
 * that fills them in. Then they would reach the server as they are.
 */
export async function mayBeSubstituted({ audit, base, head, changed }: Comparison): Promise<boolean> {
  const files = [...changed.keys()].filter(isYamlOrJson);
  const names = new Set(textsIn(head, files).flatMap((text) => text.match(VARIABLE) ?? []));
  if (audit || names.size === 0) return true;

  const words = [...TOOLS, ...names];
  const word = new RegExp(`\\b(?:${words.join('|')})\\b`);
  const isChangedManifest = (file: string) => changed.has(file) && manifestsIn(head, [file]).length > 0;
  const others = (await head.search(words, 'all')).filter((file) => !isChangedManifest(file));
  if (textsIn(head, others).some((text) => word.test(text))) return true;

  const holdsVariables = (file: string) =>
    manifestsIn(base, [file]).some(({ object }) => !sameJson(object, withUnknownVariables(object)));
  return (await base.search(['${'])).some(holdsVariables);
}
