// Every field through which Kustomize reads a file. It has no switch for URLs or paths outside, so none may be missed.
import { Field } from '../../manifest/field.js';
import { isObject } from '../../manifest/json.js';
import { SourceFile } from '../../manifest/source-file.js';

export interface Reference {
  field: Field;
  /** The path or URL. */
  text: string;
  /** `resource` and `plugin` may name a directory. A `secret` is a file of secret values. */
  role: 'resource' | 'plugin' | 'file' | 'secret';
}

const REMOTE = /^([a-z][a-z0-9+.-]*:\/\/|https?:|git::|[\w.-]+@[\w.-]+[:/]|github\.com[:/])/i;

export function isRemote(text: string): boolean {
  return REMOTE.test(text);
}

/** The values at a dotted path, with lists opened. Go's JSON decoder takes a key in any case, and so must this. */
export function valuesAt(root: Field, path: string): Field[] {
  const step = (fields: Field[], name: string) =>
    fields
      .flatMap((field) => field.entries)
      .filter((entry) => entry.name.normalize('NFKC').toLowerCase() === name)
      .flatMap((entry) => (Array.isArray(entry.value) ? entry.items : entry));
  return path.toLowerCase().split('.').reduce(step, [root]);
}

const FILE_FIELDS = new Map<string, string[]>([
  ['patches', ['path']],
  ['patchesjson6902', ['path']],
  ['replacements', ['path']],
  ['openapi', ['path']],
  ['helmcharts', ['valuesFile', 'additionalValuesFiles']],
]);

export function referencesOf(kustomization: Field): Reference[] {
  return kustomization.entries.flatMap((entry) => {
    const name = entry.name.normalize('NFKC').toLowerCase();
    const items = Array.isArray(entry.value) ? entry.items : [entry];
    switch (name) {
      case 'resources':
      case 'bases':
      case 'components':
        return named(items, 'resource');
      case 'generators':
      case 'transformers':
      case 'validators':
        return named(items, 'plugin');
      case 'crds':
      case 'configurations':
        return named(items, 'file');
      case 'patchesstrategicmerge':
        return named(notInline(items), 'file');
      case 'configmapgenerator':
      case 'secretgenerator':
        return items.flatMap((item) => generatorFiles(item, name === 'secretgenerator'));
      default: {
        const fields = FILE_FIELDS.get(name)?.flatMap((key) => items.flatMap((item) => valuesAt(item, key))) ?? [];
        // Before version 3, `patches` listed paths.
        return named(name === 'patches' ? [...fields, ...items] : fields, 'file');
      }
    }
  });
}

/** The settings of plugins in a file, or written in place. */
export function pluginsIn({ documents }: SourceFile): Field[] {
  const opened = (field: Field): readonly Field[] =>
    field.get('items').present ? [field, ...field.get('items').items.flatMap(opened)] : [field];
  return documents.flatMap(({ value }) => opened(new Field(value)));
}

/** Whether a plugin is part of Kustomize and runs no other program. */
export function isHarmless(plugin: Field): boolean {
  return plugin.get('apiVersion').string === 'builtin' && !plugin.get('kind').string.startsWith('Helm');
}

export function referencesOfPlugin(plugin: Field): Reference[] {
  const paths = ['path', 'targetFilePath', 'replacements.path'].flatMap((path) => valuesAt(plugin, path));
  return [
    ...named([...paths, ...notInline(valuesAt(plugin, 'paths'))], 'file'),
    ...generatorFiles(plugin, plugin.get('kind').string === 'SecretGenerator'),
  ];
}

/** The documents of a list item that holds YAML in place of a path. */
export function inlineSource(text: string): SourceFile | undefined {
  if (!text.includes('kind')) return undefined;
  const source = new SourceFile('', text);
  const isObjects = source.documents.some(({ value }) => isObject(value) && value.kind !== undefined);
  return isObjects && !isRemote(text) && !/^[/.]/.test(text) && !text.includes('/../') ? source : undefined;
}

function notInline(items: readonly Field[]): Field[] {
  return items.filter((item) => !inlineSource(item.string));
}

function generatorFiles(generator: Field, secret: boolean): Reference[] {
  const role = secret ? 'secret' : 'file';
  const files = named(valuesAt(generator, 'files'), role);
  return [
    ...files.map((file) => ({ ...file, text: file.text.slice(file.text.indexOf('=') + 1) })),
    ...named([...valuesAt(generator, 'envs'), ...valuesAt(generator, 'env')], role),
  ];
}

function named(fields: readonly Field[], role: Reference['role']): Reference[] {
  return fields.filter((field) => field.string !== '').map((field) => ({ field, text: field.string, role }));
}
