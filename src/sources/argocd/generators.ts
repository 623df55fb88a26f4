import { posix } from 'node:path';
import { globMatcher } from '../../formats/glob.js';
import { directoriesOf, directoryOf } from '../../git/listed-tree.js';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { isUnknown } from '../../manifest/unknown.js';
import type { Surroundings } from '../discovery/target.js';
import { mapStrings } from '../placeholders.js';
import { placeOf } from './place.js';
import { fill, normalised } from './template.js';

const MOST_APPLICATIONS = 10_000;
const HIDDEN = /(^|\/)\./;

/** The parameters of each Application. A generator that asks a cluster or a service gives one set, all of it unknown. */
export function generate(generator: Field, isGo: boolean, around: Surroundings): JsonObject[] {
  const selected = generator.at('selector.matchLabels').entries;
  const matches = (parameters: JsonObject) =>
    selected.every(({ name, string }) => [string, undefined].includes(known(fill(`{{${name}}}`, parameters, false))));
  return unfiltered(generator, isGo, around).filter(matches).slice(0, MOST_APPLICATIONS);
}

function known(text: string): string | undefined {
  return isUnknown(text) ? undefined : text;
}

function unfiltered(generator: Field, isGo: boolean, around: Surroundings): JsonObject[] {
  if (generator.at('list.elementsYaml').present) return [{}];
  if (generator.get('list').present) return objectsOf(generator.at('list.elements').items);
  if (generator.get('git').present) return fromGit(generator.get('git'), isGo, around);
  const [first, second] = generator.at('matrix.generators').items;
  if (!first || !isObject(second?.value)) return [{}];
  const inner = second.value;
  return generate(first, isGo, around).flatMap((outer) => {
    // Only paths are filled in here, as the rest may use the inner generator's own parameters.
    const filled = mapStrings(inner, (text, path) => (path.includes('values') ? text : fill(text, outer, isGo)));
    return generate(new Field(filled), isGo, around).map((parameters) => ({ ...parameters, ...outer }));
  });
}

function fromGit(git: Field, isGo: boolean, around: Surroundings): JsonObject[] {
  const { snapshot } = around.files;
  const wantsFiles = git.get('files').present;
  const entries = git.get(wantsFiles ? 'files' : 'directories').items;
  const patterns = entries.map((entry) => placeOf(git, entry.get('path').string, around));
  if (patterns.includes(undefined)) return [{}];
  const matchers = patterns.map((pattern = '') =>
    globMatcher(wantsFiles ? pattern : pattern.replaceAll('**', '*'), { crossesSlash: wantsFiles }),
  );
  const isChosen = (path: string) => {
    const matching = entries.filter((_, index) => matchers[index]?.(path));
    return matching.length > 0 && !matching.some((entry) => entry.get('exclude').isTrue);
  };
  const withValues = (parameters: JsonObject) => {
    const values = git.get('values').entries.map(({ name, string }) => [name, fill(string, parameters, isGo)]);
    return values.length > 0 ? { ...parameters, values: Object.fromEntries(values) as JsonObject } : parameters;
  };
  const prefix = git.get('pathParamPrefix').string;
  const describe = (directory: string, file?: string) => {
    const parameters = pathParameters(directory, file, isGo);
    return prefix ? { [prefix]: parameters } : parameters;
  };
  if (!wantsFiles)
    return directoriesOf(snapshot.tree.files())
      .filter((path) => !HIDDEN.test(path) && isChosen(path))
      .map((path) => withValues(describe(path)));
  const files = snapshot.tree.files().filter(isChosen);
  snapshot.preload(files);
  return files.flatMap((file) => {
    const content = snapshot.settings(file);
    const sets = content.present ? objectsOf(Array.isArray(content.value) ? content.items : [content]) : [{}];
    return sets.map((own) => withValues({ ...own, ...describe(directoryOf(file), posix.basename(file)) }));
  });
}

function pathParameters(directory: string, filename: string | undefined, isGo: boolean): JsonObject {
  const basename = posix.basename(directory);
  const parts = {
    basename,
    basenameNormalized: normalised(basename),
    ...(filename && { filename, filenameNormalized: normalised(filename) }),
  };
  const segments = directory.split('/');
  if (isGo) return { path: { path: directory || '.', segments, ...parts } };
  const named = Object.entries(parts).map(([key, value]) => [`path.${key}`, value]);
  const numbered = segments.map((segment, index) => [`path[${index}]`, segment]);
  return { path: directory || '.', ...(Object.fromEntries([...named, ...numbered]) as JsonObject) };
}

function objectsOf(fields: readonly Field[]): JsonObject[] {
  return fields.map(({ value }) => value).filter(isObject);
}
