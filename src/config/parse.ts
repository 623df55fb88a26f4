import type { ErrorObject, ValidateFunction } from 'ajv';
import { CannotRunError } from '../errors.js';
import { Release, type System } from '../formats/release.js';
import { didYouMean, listOf } from '../formats/wording.js';
import type { Tree } from '../git/tree.js';
import { Field, formatPath, type FieldPath } from '../manifest/field.js';
import { isObject, type Json } from '../manifest/json.js';
import { fieldAt } from '../manifest/pointer.js';
import { SourceFile } from '../manifest/source-file.js';
import type { Config, CustomRuleSetting, RuleSetting, ScopeSetting } from './config.js';

/** Reads the text of a configuration file. An empty one gives the defaults. */
export async function parseConfig(name: string, content: Uint8Array | string, tree: Tree): Promise<Config> {
  const file = new SourceFile(name, content);
  if (file.failure)
    throw new CannotRunError(`${name}:${file.failure.at.line}: ${file.failure.reason}; correct the YAML.`);
  const [document, second] = file.documents;
  if (second)
    throw new CannotRunError(`${name}:${second.locate([]).line}: a second document starts here; merge the two.`);
  const refuse = (path: FieldPath, reason: string): never => {
    const sentence = `${formatPath(path) || 'the configuration'} ${reason}${/[.?]$/.test(reason) ? '' : '.'}`;
    throw new CannotRunError(`${name}:${document?.locate(path).line ?? 1}: ${sentence}`);
  };
  for (const path of document?.duplicateKeys ?? []) refuse(path, 'is set twice; keep one');
  const root = new Field(withoutBlanks(document?.value ?? {}));
  for (const error of document ? await errorsIn(root) : []) refuse(...explain(error, root));

  // YAML reads the release 1.30 as the number 1.3.
  const asWritten = ({ value, path }: Field): string => {
    if (typeof value === 'string') return value;
    const at = document?.locate(path);
    return at?.value ? file.lines.line(at.line).slice(at.value.start - 1, at.value.end - 1) : JSON.stringify(value);
  };
  const mapOf = <T>(field: Field, read: (member: Field) => T) =>
    Object.fromEntries(field.entries.map((member) => [member.name, read(member)]));
  const releaseOf = (field: Field) =>
    Release.parse(asWritten(field)) ?? refuse(field.path, 'is not a release; write one such as "1.34"');
  const settingsOf = (field: Field) => mapOf(field, ({ value }) => (value || 'off') as RuleSetting);
  const textsOf = (field: Field) => field.items.map((item) => item.string);

  return {
    versions: mapOf(root.get('versions'), releaseOf) satisfies Partial<Record<System, Release>>,
    apply: (root.get('apply').value ?? 'auto') as Config['apply'],
    rules: settingsOf(root.get('rules')),
    overrides: root
      .get('overrides')
      .items.map((item) => ({ paths: textsOf(item.get('paths')), rules: settingsOf(item.get('rules')) })),
    ignore: textsOf(root.get('ignore')),
    waivers: root.get('waivers').value !== false,
    failOn: (root.get('fail-on').value ?? 'error') as Config['failOn'],
    strict: root.get('strict').isTrue,
    knative: mapOf(root.get('knative'), (map) => mapOf(map, asWritten)),
    schemas: textsOf(root.get('schemas')),
    customRules: root.get('custom-rules').items.map(({ value }) => value as unknown as CustomRuleSetting),
    scopes: root.get('scopes').items.map((item) => ({
      ...(item.value as unknown as ScopeSetting),
      ...(item.get('variables').present && { variables: mapOf(item.get('variables'), asWritten) }),
    })),
    remoteHosts: textsOf(root.get('remote-hosts')),
    tree,
    refuse,
  };
}

async function errorsIn({ value }: Field): Promise<ErrorObject[]> {
  const validate = (await import('./data/validate.js')).validate as unknown as ValidateFunction;
  return validate(value) ? [] : (validate.errors ?? []);
}

/** A section whose entries are all commented out is null. */
function withoutBlanks(value: Json): Json {
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, section]) => section !== null)) : value;
}

const TYPE_NAMES: Record<string, string> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  boolean: 'true or false',
};

function explain({ instancePath, keyword, params, parentSchema }: ErrorObject, root: Field): [FieldPath, string] {
  const { path, shown, string } = fieldAt(root, instancePath);
  const choose = (word: string, choices: string[]) => {
    const meant = didYouMean(word, choices);
    return meant ? `did you mean "${meant}"?` : `use ${listOf(choices, 'or')}`;
  };
  if (keyword === 'additionalProperties') {
    const key = String(params.additionalProperty);
    return [[...path, key], `is not a known key; ${choose(key, Object.keys(parentSchema?.properties as object))}`];
  }
  if (keyword === 'required') return [path, `has no "${String(params.missingProperty)}"; add it`];
  if (keyword === 'enum')
    return [path, `cannot be ${shown}; ${choose(string, (params.allowedValues as string[]).filter(Boolean))}`];
  return [path, `is ${shown}, but must be ${TYPE_NAMES[String(params.type)] ?? 'a single value'}`];
}
