// What the files alone suggest, for the directories that no owner and no setting speaks of.
import { posix } from 'node:path';
import { groupBy, lazy } from '../../collections.js';
import type { ScopeSetting } from '../../config/config.js';
import { directoryOf, isUnder } from '../../git/listed-tree.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import { NO_OWNER } from '../delivery/policy.js';
import type { Kustomization } from '../kustomize/kustomization.js';
import { kustomizationsIn } from '../kustomize/kustomization.js';
import { isChartFile } from '../markers.js';
import type { Build } from '../render/build.js';
import type { Files } from '../render/files.js';
import { within } from '../render/snapshot.js';
import type { Target } from './target.js';

/** It is the same for every chart, so that renaming one does not seem to rename its release. */
const RELEASE = 'release';
const NO_ENVIRONMENT = /example|sample|test|lint|template|secret|common|shared|global|default|schema/i;

export class Layout {
  constructor(private readonly files: Files) {}

  readonly charts = lazy(() => {
    const { tree } = this.files.snapshot;
    const all = tree.files().filter(isChartFile).map(directoryOf);
    const isInner = (one: string) =>
      all.some((outer) => ['charts', 'templates'].some((folder) => isUnder(one, posix.join(outer, folder))));
    const outermost = all.filter((one) => !isInner(one));
    const settingsAndTemplates = (one: string) => [
      ...tree.filesIn(one).filter(isYamlOrJson),
      ...tree.filesUnder(posix.join(one, 'templates')),
    ];
    this.files.snapshot.preload(outermost.flatMap(settingsAndTemplates));
    return outermost.map(this.files.chartAt);
  });

  readonly kustomizations = lazy(() => {
    const templates = this.charts().map(({ directory }) => posix.join(directory, 'templates'));
    return this.files.kustomizations.all().filter(({ directory }) => !templates.some((one) => isUnder(directory, one)));
  });

  /** Files that belong to a kustomization or a chart, and so are never judged alone. */
  readonly inputs = lazy(
    () =>
      new Set([
        ...this.kustomizations().flatMap(({ files, links }) => [...files, ...links]),
        ...this.charts().flatMap(({ inputs, environments }) => [...inputs, ...environments]),
      ]),
  );

  /** The kustomizations that no other one uses, and the charts that nothing depends on. */
  readonly roots = lazy((): Target[] => [...this.kustomizeRoots().map(kustomizeTarget), ...this.chartTargets()]);

  /** Directories of plain files, among `files`. */
  plainTargets(files: readonly string[]): Target[] {
    const { tree } = this.files.snapshot;
    const isPlain = (file: string) => isYamlOrJson(file) && !this.inputs().has(file);
    const directories = [...groupBy(files.filter(isPlain), directoryOf).keys()];
    return directories.map((directory) => plainTarget(directory, tree.filesIn(directory).filter(isPlain)));
  }

  configured(): Target[] {
    return this.files.config.scopes.flatMap((setting) => {
      const directory = within('', setting.path);
      if (directory === undefined) return [];
      const name = `${directory || '.'}${setting.release ? ` (${setting.release})` : ''}`;
      const build = this.configuredBuild(setting, directory);
      const policy = build.tool === 'helm' ? { applier: 'helm' as const } : NO_OWNER;
      return { name, why: 'named under "scopes" in the configuration', build, policy, configured: true };
    });
  }

  private configuredBuild(setting: ScopeSetting, directory: string): Build {
    const { snapshot } = this.files;
    const { namespace, variables: values } = setting;
    const variables = values && { values, open: false, lenient: false };
    const isChart = snapshot.tree.has(posix.join(directory, 'Chart.yaml'));
    const tool =
      setting.type ?? (kustomizationsIn(snapshot, directory).length > 0 ? 'kustomize' : isChart ? 'helm' : 'directory');
    if (tool === 'helm') {
      const files = (setting.values ?? []).map((file) => ({ file: within('', file) ?? file }));
      return { tool, directory, namespace, variables, release: setting.release ?? RELEASE, values: files };
    }
    const common = { directory, namespace, variables: variables ?? ('unknown' as const) };
    if (tool === 'kustomize') return { tool, ...common };
    const files = setting.recursive ? snapshot.tree.filesUnder(directory) : snapshot.tree.filesIn(directory);
    return { tool, ...common, files: files.filter((file) => isYamlOrJson(file) && !this.inputs().has(file)) };
  }

  private kustomizeRoots(): Kustomization[] {
    const all = this.kustomizations();
    const inner = new Set(all.flatMap((one) => [...one.directories, ...one.pluginDirectories]));
    const tops = all.filter(({ directory }) => !inner.has(directory));
    const reached = new Set<string>();
    const reach = (directory: string) => {
      if (reached.has(directory)) return;
      reached.add(directory);
      const { directories, pluginDirectories } = this.files.kustomizations.at(directory);
      [...directories, ...pluginDirectories].forEach(reach);
    };
    for (const { directory } of tops) reach(directory);
    // Those that no top reaches use each other in a circle, which Kustomize is left to report.
    return [...tops, ...all.filter(({ directory }) => !reached.has(directory))].filter((one) => !one.isComponent);
  }

  private chartTargets(): Target[] {
    const inflated = this.kustomizations().flatMap(({ charts }) => charts.map(({ chart }) => chart));
    const inner = new Set([...inflated, ...this.charts().flatMap((chart) => chart.localDependencies)]);
    return this.charts()
      .filter(({ directory, metadata }) => !inner.has(directory) && metadata.get('type').string !== 'library')
      .flatMap(({ directory, environments }) => {
        const files = environments.filter((file) => !NO_ENVIRONMENT.test(posix.basename(file)));
        return files.length > 0 ? files.map((file) => chartTarget(directory, file)) : chartTarget(directory);
      });
  }
}

export function plainTarget(directory: string, files: readonly string[]): Target {
  const build = { tool: 'directory', directory, files, variables: 'unknown' } as const;
  return { name: directory || '.', why: 'a directory of manifests', build, policy: NO_OWNER };
}

function kustomizeTarget({ directory }: Kustomization): Target {
  const build = { tool: 'kustomize', directory, variables: 'unknown' } as const;
  return { name: directory || '.', why: 'a kustomization that no other one uses', build, policy: NO_OWNER };
}

function chartTarget(directory: string, file?: string): Target {
  return {
    name: `${directory || '.'}${file ? ` (${posix.basename(file)})` : ''}`,
    why: `a chart, with ${file ? 'a values file that lies in it' : 'its own values'}`,
    build: { tool: 'helm', directory, release: RELEASE, values: file ? [{ file }] : [], variables: 'unknown' },
    policy: { applier: 'helm' },
  };
}
