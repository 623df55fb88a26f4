import { posix } from 'node:path';
import { isUnder } from '../../git/listed-tree.js';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import type { SourceFile } from '../../manifest/source-file.js';
import { KUSTOMIZATION_NAMES } from '../markers.js';
import type { RemoteChart } from '../render/build.js';
import { BrokenBuild, NotRendered, type Failure } from '../render/failure.js';
import { within, type Snapshot } from '../render/snapshot.js';
import { withEdits } from './edits.js';
import {
  inlineSource,
  isHarmless,
  isRemote,
  pluginsIn,
  referencesOf,
  referencesOfPlugin,
  valuesAt,
  type Reference,
} from './references.js';

export function kustomizationsIn({ tree }: Snapshot, directory: string): string[] {
  return KUSTOMIZATION_NAMES.map((name) => posix.join(directory, name)).filter((path) => tree.has(path));
}

/** One directory's kustomization, and all that it names itself. */
export class Kustomization {
  readonly file: string;
  readonly settings: JsonObject;
  readonly files: string[] = [];
  readonly secretFiles: string[] = [];
  readonly links: string[] = [];
  readonly directories: string[] = [];
  /** Directories that are built to give the settings of plugins. */
  readonly pluginDirectories: string[] = [];
  readonly remotes: Reference[] = [];
  readonly charts: { field: Field; chart: string | RemoteChart }[] = [];
  /** Files above its directory, which only some appliers let it read. */
  readonly filesAbove: Reference[] = [];
  readonly failures: Failure[] = [];

  constructor(
    private readonly snapshot: Snapshot,
    readonly directory: string,
    edits?: JsonObject,
  ) {
    const [file, second] = kustomizationsIn(snapshot, directory);
    this.file = file ?? posix.join(directory, 'kustomization.yaml');
    const written = file === undefined ? undefined : this.read(file)?.documents[0]?.value;
    if (second) this.breaks(`${directory || 'The root'} holds two kustomization files.`, second);
    if (file === undefined && !edits?.resources) this.breaks(`${directory || 'The root'} holds no kustomization file.`);
    if (written !== undefined && !isObject(written)) this.breaks(`${this.file} is not a map.`, this.file);
    const own = isObject(written) ? written : {};
    this.settings = edits ? withEdits(own, edits) : own;

    const root = new Field(this.settings);
    for (const reference of referencesOf(root)) this.add(reference, true);
    for (const chart of valuesAt(root, 'helmCharts')) this.addChart(chart);
    if (valuesAt(root, 'helmChartInflationGenerator').length > 0) this.addPlugins(undefined);
    if (second) this.files.push(second);
    if (file !== undefined) this.take(file);
  }

  get isComponent(): boolean {
    return this.settings.kind === 'Component';
  }

  private read(file: string): SourceFile | undefined {
    const source = this.snapshot.source(file);
    if (!source.failure) return source;
    const { reason, at, overLimit } = source.failure;
    const message = `${file} cannot be read: ${reason}.`;
    this.failures.push(overLimit ? new NotRendered(message) : new BrokenBuild(message, at));
    return undefined;
  }

  /** Only what the kustomization itself names can be swapped for a local copy. */
  private add(reference: Reference, mayBeRemote: boolean): void {
    const { text, role, field } = reference;
    const inline = role === 'plugin' && inlineSource(text);
    if (inline) return this.addPlugins(inline);
    if (isRemote(text)) {
      if (mayBeRemote && role !== 'plugin') this.remotes.push(reference);
      else this.failures.push(new NotRendered(`${this.file} gives a plugin a remote input.`));
      return;
    }
    const refuse = (why: string) => {
      const shown = role === 'secret' || text.includes('\n') ? 'a file' : JSON.stringify(text);
      const culprit = { file: this.file, path: mayBeRemote ? field.path : [] };
      // Beside a chart, a kustomization usually patches a file that a script first has Helm print.
      const lacksInput = role === 'secret' || this.snapshot.tree.has(posix.join(this.directory, 'Chart.yaml'));
      this.failures.push(new BrokenBuild(`${this.file} names ${shown}, which ${why}.`, culprit, { lacksInput }));
    };
    const path = this.resolve(text);
    if (path === undefined) return refuse('leads out of the repository');
    if (this.snapshot.tree.has(path)) {
      this.files.push(path);
      if (role === 'secret') this.secretFiles.push(path);
      if (!isUnder(path, this.directory) && mayBeRemote) this.filesAbove.push(reference);
      if (role === 'plugin') this.addPlugins(this.read(path));
    } else if (!this.snapshot.isDirectory(path)) refuse('does not exist');
    else if (role === 'file' || role === 'secret') refuse('is a directory');
    else if (kustomizationsIn(this.snapshot, path).length === 0) refuse('holds no kustomization file');
    else (role === 'plugin' ? this.pluginDirectories : this.directories).push(path);
  }

  private addPlugins(source: SourceFile | undefined): void {
    const plugins = source && pluginsIn(source);
    if (plugins?.every(isHarmless)) {
      for (const reference of plugins.flatMap(referencesOfPlugin)) this.add(reference, false);
    } else this.failures.push(new NotRendered(`${this.file} uses a plugin, and plugins are never run.`));
  }

  private addChart(field: Field): void {
    const [name = '', version = '', repository = ''] = ['name', 'version', 'repo'].map((key) => field.get(key).string);
    const home = field.root.at('helmGlobals.chartHome').string || 'charts';
    const local = this.resolve(posix.join(home, repository && version ? `${name}-${version}` : '', name));
    // Kustomize hands both to helm as arguments, where a dash would start a flag.
    const words = [...valuesAt(field, 'name'), ...valuesAt(field, 'releaseName')];
    if (name === '' || !words.every((word) => /^(\w[\w.-]*)?$/.test(word.string))) {
      this.failures.push(new NotRendered(`${this.file} gives a chart or a release a name that is not plain.`));
    } else if (local !== undefined && this.snapshot.isDirectory(local)) this.charts.push({ field, chart: local });
    else if (repository) this.charts.push({ field, chart: { repository, name, version } });
    else this.breaks(`${this.file} names the chart ${name}, which does not exist.`, this.file);
  }

  private resolve(text: string): string | undefined {
    const written = within(this.directory, text);
    if (written === undefined) return undefined;
    const { path, links } = this.snapshot.follow(written);
    this.links.push(...links);
    return path;
  }

  private take(file: string): void {
    const { path, links } = this.snapshot.follow(file);
    this.files.push(...links, path ?? file);
  }

  private breaks(message: string, file?: string): void {
    this.failures.push(new BrokenBuild(message, file === undefined ? undefined : { file }));
  }
}
