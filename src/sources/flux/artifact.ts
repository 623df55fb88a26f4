// The artifacts that an ArtifactGenerator makes of a source, as far as they are directories of it.
import { RE2JS } from 're2js';
import { directoriesOf } from '../../git/listed-tree.js';
import type { Tree } from '../../git/tree.js';
import type { Field } from '../../manifest/field.js';

/** An artifact that has the same layout as a directory of a source. */
export interface Artifact {
  name: string;
  namespace: string;
  /** The generator's reference to the source. */
  source: Field;
  directory: string;
}

/** Fills in what a `pathPattern` captured. */
type Fill = (template: string) => string;

const CAPTURE = /\{(\w+)\}/g;

/** Those that only copy whole directories of one source. One that rearranges files is left out. */
export function artifactsOf(generator: Field, tree: Tree): Artifact[] {
  const spec = generator.get('spec');
  return fillsOf(spec.get('pathPattern').string, tree).flatMap((fill) =>
    spec.get('artifacts').items.flatMap((artifact) => {
      const [root, ...others] = artifact.get('copy').items.map((copy) => rootOf(copy, fill));
      if (root === undefined || others.some((other) => other !== root)) return [];
      const [alias, ...path] = root.split('/');
      const source = spec.get('sources').items.find((one) => one.get('alias').string === alias);
      const [name = '', own] = ['name', 'namespace'].map((key) => fill(artifact.get(key).string).toLowerCase());
      const namespace = own || generator.at('metadata.namespace').string;
      return source ? { name, namespace, source, directory: path.join('/') } : [];
    }),
  );
}

/** One for each directory that a pattern such as `@repo/apps/{app}` matches. */
function fillsOf(pattern: string, tree: Tree): Fill[] {
  if (pattern === '') return [(template) => template];
  const parts = pattern.replace(/^@[^/]*\/|\/$/g, '').split(CAPTURE);
  const isCapture = (index: number) => index % 2 === 1;
  const names = parts.filter((_, index) => isCapture(index));
  const expression = RE2JS.compile(parts.map((part, i) => (isCapture(i) ? '([^/]+)' : RE2JS.quote(part))).join(''));
  return directoriesOf(tree.files()).flatMap((directory): Fill | [] => {
    const matcher = expression.matcher(directory);
    if (!matcher.matches()) return [];
    const captured = new Map(names.map((name, index) => [name, matcher.group(index + 1)]));
    return (template) => template.replace(CAPTURE, (whole, name: string) => captured.get(name) ?? whole);
  });
}

/** For a copy from `@repo/apps/base/**` to `@artifact/base/`, this is `repo/apps`. */
function rootOf(copy: Field, fill: Fill): string | undefined {
  const from = /^@([^*?[{]+)\/\*\*$/.exec(fill(copy.get('from').string))?.[1];
  const to = /^@artifact(.*)\/$/.exec(fill(copy.get('to').string))?.[1];
  if (from === undefined || to === undefined || !copy.get('exclude').empty) return undefined;
  return from.endsWith(to) ? from.slice(0, from.length - to.length) : undefined;
}
