import type { Field } from '../../manifest/field.js';

/** A directory of a source that has the same layout as an artifact. */
interface ArtifactRoot {
  /** The generator's reference to the source. */
  source: Field;
  directory: string;
}

/** Reads an artifact that only copies whole directories of one source. One that rearranges files gives nothing. */
export function artifactRoot(name: string, generators: readonly Field[]): ArtifactRoot | undefined {
  const artifacts = generators.flatMap((generator) => generator.at('spec.artifacts').items);
  const artifact = artifacts.find((one) => one.get('name').string === name);
  const [root, ...others] = artifact?.get('copy').items.map(rootOf) ?? [];
  if (root === undefined || others.some((other) => other !== root)) return undefined;
  const [alias, ...path] = root.split('/');
  const source = artifact?.root.at('spec.sources').items.find((one) => one.get('alias').string === alias);
  return source && { source, directory: path.join('/') };
}

/** For a copy from `@repo/apps/base/**` to `@artifact/base/`, this is `repo/apps`. */
function rootOf(copy: Field): string | undefined {
  const from = /^@([^*?[{]+)\/\*\*$/.exec(copy.get('from').string)?.[1];
  const to = /^@artifact(.*)\/$/.exec(copy.get('to').string)?.[1];
  if (from === undefined || to === undefined || !copy.get('exclude').empty) return undefined;
  return from.endsWith(to) ? from.slice(0, from.length - to.length) : undefined;
}
