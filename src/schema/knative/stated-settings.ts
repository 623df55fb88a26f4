// Finds out how the cluster's Knative is configured, from .preapply.yaml or else from the repository.
import type { Config } from '../../config/config.js';
import { pathMatcher } from '../../config/globs.js';
import { textsIn } from '../../git/text.js';
import type { Tree } from '../../git/tree.js';
import { Field } from '../../manifest/field.js';
import { getOwn } from '../../manifest/json.js';
import type { Manifest } from '../../manifest/manifest.js';
import { unknown } from '../../manifest/unknown.js';
import { readManifests } from '../../sources/read-manifests.js';
import type { StatedSettings } from './cluster.js';
import { CONFIG_MAPS, FLAGS, SETTINGS, settingId, type Setting } from './settings.js';

const OPERATOR = 'operator.knative.dev/KnativeServing';
const UNREAD = unknown('');
/** A variable of Flux, a template of Helm, or a value that SOPS encrypted. */
const PLACEHOLDER = /\$\{|\{\{|^ENC\[/;

/** A place that configures Knative: what it says of a setting, or undefined where it is not about that config map. */
type Source = (setting: Setting) => string | undefined;

export async function findSettings(tree: Tree, config: Config): Promise<StatedSettings> {
  const all: Setting[] = [...Object.values(FLAGS), ...Object.values(SETTINGS)];
  const open = all.filter(({ map }) => !getOwn(config.knative, map));
  const sources = open.length > 0 ? await sourcesIn(tree, open, config) : [];
  const stated = new Map<string, string[]>();
  for (const setting of all) {
    const own = getOwn(config.knative, setting.map);
    const values = own ? [getOwn(own, setting.key) ?? ''] : sources.flatMap((source) => source(setting) ?? []);
    if (values.length > 0) stated.set(settingId(setting), [...new Set(values)]);
  }
  return stated;
}

async function sourcesIn(tree: Tree, settings: readonly Setting[], config: Config): Promise<Source[]> {
  const ignores = await pathMatcher(config.ignore);
  const search = async (texts: readonly string[]) => (await tree.search(texts)).filter((file) => !ignores(file));
  const homes = await search([...CONFIG_MAPS, 'KnativeServing']);
  const { sources, files } = readSources(tree, homes, settings);
  if (sources.length === 0) return [];
  // A patch, a generator or a chart's values may set a key too. Such a key stays uncertain.
  const others = (await search(settings.map(({ key }) => key))).filter((file) => !files.has(file));
  const texts = textsIn(tree, others);
  return [...sources, ({ key }) => (texts.some((text) => assigns(text, key)) ? UNREAD : undefined)];
}

function readSources(tree: Tree, paths: readonly string[], settings: readonly Setting[]) {
  const sources: Source[] = [];
  const files = new Set<string>();
  for (const [path, content] of tree.read(paths)) {
    for (const source of readManifests(path, content).manifests.flatMap((one) => sourceOf(one, settings) ?? [])) {
      sources.push(source);
      files.add(path);
    }
  }
  return { sources, files };
}

function sourceOf({ id, object }: Manifest, settings: readonly Setting[]): Source | undefined {
  const root = new Field(object);
  if (id.groupKind === OPERATOR) {
    return ({ map, key }) => {
      const sections = [map, map.replace('config-', '')].map((name) => root.at('spec.config').get(name));
      const section = sections.find(({ present }) => present);
      // The operator leaves a config map that it has no section for to whoever edits it in the cluster.
      return section ? valueIn(section, key) : UNREAD;
    };
  }
  if (id.groupKind !== 'ConfigMap' || !CONFIG_MAPS.some((name) => name === id.name)) return undefined;
  const data = root.get('data');
  // Knative Eventing and Tekton have config maps of the same names.
  const isServing =
    id.namespace === 'knative-serving' ||
    root.at(['metadata', 'labels', 'app.kubernetes.io/name']).value === 'knative-serving' ||
    settings.some(({ map, key }) => map === id.name && data.get(key).present);
  return isServing ? ({ map, key }) => (map === id.name ? valueIn(data, key) : undefined) : undefined;
}

/** `_example` is one text that only documents the keys, so what it holds is never read. */
function valueIn(data: Field, key: string): string {
  const field = data.get(key);
  if (PLACEHOLDER.test(field.string) && !key.endsWith('-template')) return UNREAD;
  return typeof field.value === 'object' || field.value === undefined ? '' : String(field.value);
}

/** As `key: value`, `key=value` or the path of a JSON patch. Knative's CRDs name the flags too, but in prose. */
function assigns(text: string, key: string): boolean {
  const name = key.replaceAll('.', '\\.');
  return text.includes(key) && new RegExp(`(?<![-\\w.])${name}["']? ?[:=]|/${name}(?![-\\w])`).test(text);
}
