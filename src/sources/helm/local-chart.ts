import { posix } from 'node:path';
import type { Field } from '../../manifest/field.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import { within, type Snapshot } from '../render/snapshot.js';

/** Helm gives these folders a meaning. Any other is part of the chart only through `.Files`. */
const OWN_FOLDERS = /^(templates|crds|charts)\//;
const ENVIRONMENT_VALUES = /^(values[-._][^/]+|[^/]+[-._]values)\.ya?ml$/;
const DEEPEST_LINKS = 4;

/** A chart in the repository. */
export class LocalChart {
  readonly metadata: Field;
  /** From each path in the chart to the path in the repository that holds its content. */
  readonly members = new Map<string, string>();
  readonly inputs: string[] = [];
  /** Values files that lie beside values.yaml, such as values-prod.yaml. They count only where a release names them. */
  readonly environments: string[] = [];
  readonly localDependencies: string[];

  constructor(
    private readonly snapshot: Snapshot,
    readonly directory: string,
  ) {
    const under = (folder: string) => snapshot.tree.filesUnder(posix.join(directory, folder));
    const templates = [...under('templates'), ...under('charts')];
    snapshot.preload([...snapshot.tree.filesIn(directory).filter(isYamlOrJson), ...templates]);
    const readsFiles = templates.some((path) => snapshot.text(path).includes('.Files'));
    this.gather(directory, '', (name) => readsFiles || OWN_FOLDERS.test(name) || !name.includes('/'), 0);

    this.metadata = snapshot.settings(posix.join(directory, 'Chart.yaml'));
    const requirements = snapshot.settings(posix.join(directory, 'requirements.yaml'));
    this.localDependencies = [this.metadata, requirements]
      .flatMap((settings) => settings.get('dependencies').items)
      .flatMap((dependency) => this.placeOf(dependency) ?? []);
  }

  /** The directory of a `file://` dependency. */
  placeOf(dependency: Field): string | undefined {
    const repository = dependency.get('repository').string;
    const path = repository.startsWith('file://') ? within(this.directory, repository.slice(7)) : undefined;
    return path === undefined ? undefined : this.snapshot.follow(path).path;
  }

  /** Helm follows links, so each is replaced by what it leads to. */
  private gather(directory: string, prefix: string, belongs: (name: string) => boolean, depth: number): void {
    const nameOf = (path: string) => prefix + path.slice(directory === '' ? 0 : directory.length + 1);
    const paths = this.snapshot.tree.filesUnder(directory).filter((path) => belongs(nameOf(path)));
    for (const path of paths) {
      const name = nameOf(path);
      if (ENVIRONMENT_VALUES.test(name)) this.environments.push(path);
      const { path: real, links } = this.snapshot.follow(path);
      // Links in ci/ give the chart's tests their values, and would tie every release to every values file.
      if (links.length > 0 && name.startsWith('ci/')) continue;
      const isEnvironment = ENVIRONMENT_VALUES.test(name) && !this.isReadByTemplate(name);
      if (isEnvironment) continue;
      this.inputs.push(...links);
      if (real !== undefined && links.length > 0 && this.snapshot.isDirectory(real)) {
        if (depth < DEEPEST_LINKS && real !== '') this.gather(real, `${name}/`, () => true, depth + 1);
      } else {
        this.members.set(name, real ?? path);
        this.inputs.push(real ?? path);
      }
    }
  }

  private isReadByTemplate(name: string): boolean {
    const templates = this.snapshot.tree.filesUnder(posix.join(this.directory, 'templates'));
    const start = `"${name.slice(0, 'values-'.length)}`;
    return templates.map(this.snapshot.text).some((text) => text.includes('.Files') && text.includes(start));
  }
}
