import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Field, type FieldPath } from '../../manifest/field.js';
import { clone, isObject, type Json, type JsonObject } from '../../manifest/json.js';
import { asksForVersion, kubeVersionOf } from '../helm/capabilities.js';
import { assembleChart, writeChart, type ChartFiles } from '../helm/chart-files.js';
import { BrokenBuild, NotRendered } from '../render/failure.js';
import type { Files } from '../render/files.js';
import { writeInto } from '../render/tool.js';
import type { Kustomization } from './kustomization.js';
import { isHarmless, pluginsIn, referencesOfPlugin, type Reference } from './references.js';

const DEEPEST_REMOTE = 8;
/** With any other field, a directory could rewrite its plugins' settings into ones that were never inspected. */
const PLAIN_FIELDS = ['apiVersion', 'kind', 'metadata', 'resources', 'bases', 'namePrefix', 'nameSuffix', 'namespace'];

/** Copies inspected inputs into a scratch directory, with everything remote swapped for a local copy. */
export class Stage {
  readonly charts: ChartFiles[] = [];
  private places = 0;

  constructor(private readonly scratch: string) {}

  /** Gives the directory that stands for the repository's root. */
  async copy(files: Files, used: readonly Kustomization[], depth = 0): Promise<string> {
    const failures = used.flatMap((kustomization) => kustomization.failures);
    const failure = failures.find((one) => one instanceof BrokenBuild) ?? failures[0];
    if (failure) throw failure;
    for (const directory of used.flatMap((one) => one.pluginDirectories)) inspectPlugins(files, directory);

    const { snapshot } = files;
    const root = this.newPlace();
    const paths = [...new Set(used.flatMap((kustomization) => kustomization.files))];
    snapshot.preload(paths);
    for (const path of paths) writeInto(root, path, snapshot.bytes(path));
    for (const kustomization of used) {
      // Kustomize gets what was inspected, so that no difference between two YAML parsers can hide an input.
      const settings = await this.localised(files, kustomization, root, depth);
      writeInto(root, kustomization.file, JSON.stringify(settings));
    }
    for (const link of new Set(used.flatMap((kustomization) => kustomization.links))) {
      const target = snapshot.follow(link).path;
      if (target === undefined || paths.includes(link)) continue;
      mkdirSync(dirname(join(root, link)), { recursive: true });
      symlinkSync(join(root, target), join(root, link));
    }
    return root;
  }

  private async localised(
    files: Files,
    kustomization: Kustomization,
    root: string,
    depth: number,
  ): Promise<JsonObject> {
    const settings = clone(kustomization.settings);
    for (const reference of kustomization.remotes) {
      const copy = relative(join(root, kustomization.directory), await this.fetched(files, reference, depth));
      const key = reference.field.string.slice(0, -reference.text.length);
      replaceAt(settings, reference.field.path, key + copy);
    }
    if (kustomization.charts.length === 0) return settings;

    const chartHome = this.newPlace();
    for (const { field, chart } of kustomization.charts) {
      const assembled = await assembleChart(files, chart);
      writeChart(join(chartHome, field.get('name').string), assembled, files.config);
      this.charts.push(assembled);
      const offline = field.entries.filter(({ name }) => !/^(repo|version)$/i.test(name.normalize('NFKC')));
      // Helm's own default follows its build, and may be years old.
      const version = asksForVersion(assembled) && { kubeVersion: kubeVersionOf(files.config) };
      replaceAt(settings, field.path, {
        ...version,
        ...Object.fromEntries(offline.map(({ name, value }) => [name, value])),
      });
    }
    const others = Object.entries(settings).filter(([key]) => key.normalize('NFKC').toLowerCase() !== 'helmglobals');
    return { ...Object.fromEntries(others), helmGlobals: { chartHome } };
  }

  private async fetched(files: Files, { text, role }: Reference, depth: number): Promise<string> {
    if (depth >= DEEPEST_REMOTE) throw new NotRendered('Its remote bases are nested too deeply.');
    const { fetchInput } = await import('../remote/bases.js');
    const input = await fetchInput(text, role === 'resource', files.config);
    if ('bytes' in input) return writeInto(this.newPlace(), input.name, input.bytes);
    const remote = files.over(input.tree);
    const used = remote.kustomizations.of({ directory: input.directory });
    return join(await this.copy(remote, used, depth + 1), input.directory);
  }

  private newPlace(): string {
    return join(this.scratch, `copy-${this.places++}`);
  }
}

function inspectPlugins({ snapshot, kustomizations }: Files, directory: string): void {
  const isPlain = ({ settings, remotes, files, file }: Kustomization) =>
    remotes.length === 0 &&
    Object.keys(settings).every((key) => PLAIN_FIELDS.includes(key)) &&
    files
      .filter((path) => path !== file)
      .map(snapshot.source)
      .every(
        (source) =>
          !source.failure && pluginsIn(source).every((one) => isHarmless(one) && referencesOfPlugin(one).length === 0),
      );
  if (!kustomizations.of({ directory }).every(isPlain)) {
    throw new NotRendered(`${directory} builds the settings of plugins that could read files or run programs.`);
  }
}

function replaceAt(settings: JsonObject, path: FieldPath, value: Json): void {
  const parent = new Field(settings).at(path.slice(0, -1)).value;
  const key = path.at(-1) ?? '';
  if (Array.isArray(parent)) parent[Number(key)] = value;
  else if (isObject(parent)) parent[key] = value;
}
