import { readFileSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { CannotRunError } from '../errors.js';
import type { Comparison, Tree } from '../git/tree.js';
import type { CheckOptions } from '../options.js';
import type { Config } from './config.js';
import { parseConfig } from './parse.js';

const DEFAULT_NAMES = ['.preapply.yaml', '.preapply.yml'];

/** `vet` throws for the mistakes that only a later stage can see, such as a rule that does not exist. */
export async function loadConfig(
  comparison: Comparison,
  options: CheckOptions,
  vet: (config: Config) => Promise<unknown>,
): Promise<Config> {
  const { base, head, changed } = comparison;
  if (options.config !== undefined && !options.configFromBase) return fromDisk(options.config, options, head);
  const names = options.config === undefined ? DEFAULT_NAMES : [repositoryPath(comparison, options, options.config)];
  if (options.config !== undefined && !names.some((name) => base.has(name) || head.has(name))) {
    return fromDisk(options.config, options, base);
  }
  if (!options.configFromBase) return fromTree(head, names);
  if (!names.some((name) => changed.has(name))) return fromTree(base, names);
  // A broken file must not be merged, and one that was must not block the change that mends it.
  await vet(await fromTree(head, names));
  try {
    const config = await fromTree(base, names);
    await vet(config);
    return config;
  } catch (error) {
    if (error instanceof CannotRunError) return fromTree(base, []);
    throw error;
  }
}

/** A path that the user gave, from the repository's root. It starts with `..` if it lies outside. */
export function repositoryPath({ root }: Comparison, { cwd = '.' }: CheckOptions, path: string): string {
  return relative(root, resolve(realpathSync(cwd), path)).replaceAll(sep, '/');
}

function fromTree(tree: Tree, names: readonly string[]): Promise<Config> {
  const name = names.find((candidate) => tree.has(candidate));
  const content = name === undefined ? undefined : tree.read([name]).get(name);
  if (content && content.type !== 'file')
    throw new CannotRunError(`${name} is not a plain file of a readable size; make it one.`);
  return parseConfig(name ?? '.preapply.yaml', content?.bytes ?? '', tree);
}

function fromDisk(name: string, { cwd = '.' }: CheckOptions, tree: Tree): Promise<Config> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(resolve(cwd, name));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new CannotRunError(`The configuration ${name} cannot be read (${code}); check the path.`);
  }
  return parseConfig(name, bytes, tree);
}
