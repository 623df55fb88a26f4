import { memoize } from '../../collections.js';
import type { Config } from '../../config/config.js';
import type { Tree } from '../../git/tree.js';
import { sourceIgnore } from '../flux/source-ignore.js';
import { LocalChart } from '../helm/local-chart.js';
import { Kustomizations } from '../kustomize/catalogue.js';
import type { Build } from './build.js';
import { Snapshot } from './snapshot.js';

/** The files of one side, and what is known of them without running a tool. */
export class Files {
  readonly kustomizations: Kustomizations;
  readonly chartAt = memoize((directory: string) => new LocalChart(this.snapshot, directory));
  readonly leftOutByFlux = memoize((patterns: string) => sourceIgnore(this.snapshot, patterns));

  constructor(
    readonly snapshot: Snapshot,
    readonly config: Config,
  ) {
    this.kustomizations = new Kustomizations(snapshot);
  }

  /** The same for another repository. */
  over(tree: Tree): Files {
    return new Files(new Snapshot(tree), this.config);
  }

  /** Every file that a build reads, those that others override first. */
  readonly inputsOf = memoize((build: Build): readonly string[] => {
    switch (build.tool) {
      case 'directory':
        return build.files;
      case 'kustomize':
        return this.kustomizations.of(build).flatMap(({ files, links, charts }) => {
          const ofCharts = charts.flatMap(({ chart }) => (typeof chart === 'string' ? this.chartInputs(chart) : []));
          return [...ofCharts, ...links, ...files];
        });
      case 'helm': {
        const values = build.values.flatMap((source) => ('file' in source ? this.snapshot.follow(source.file) : []));
        const chart = build.remote ? [] : this.chartInputs(build.directory);
        return [...chart, ...values.flatMap(({ path, links }) => [...links, ...(path === undefined ? [] : [path])])];
      }
      case 'none':
        return build.claims ? this.snapshot.tree.filesUnder(build.directory) : [];
    }
  });

  private readonly chartInputs = memoize((directory: string): string[] => {
    const directories = new Set([directory]);
    for (const one of directories) for (const local of this.chartAt(one).localDependencies) directories.add(local);
    return [...directories].reverse().flatMap((one) => this.chartAt(one).inputs);
  });
}
