import { memoize } from '../../collections.js';
import { directoryOf } from '../../git/listed-tree.js';
import { isKustomizationFile } from '../markers.js';
import type { KustomizeBuild } from '../render/build.js';
import type { Snapshot } from '../render/snapshot.js';
import { Kustomization } from './kustomization.js';

/** The kustomizations of one side, each inspected once. */
export class Kustomizations {
  readonly at = memoize((directory: string) => new Kustomization(this.snapshot, directory));

  constructor(private readonly snapshot: Snapshot) {}

  /** Every one in the repository. */
  all(): Kustomization[] {
    const { snapshot } = this;
    const files = snapshot.tree.files().filter(isKustomizationFile);
    snapshot.preload(files);
    // Flux's own kind of the same name is often kept in a file of this name.
    const isFlux = (file: string) => snapshot.settings(file).get('apiVersion').string.includes('fluxcd.io');
    return [...new Set(files.filter((file) => !isFlux(file)).map(directoryOf))].map(this.at);
  }

  /** Those that a build uses: the innermost first, and its root last. */
  of({ directory, edits }: Pick<KustomizeBuild, 'directory' | 'edits'>): Kustomization[] {
    const used: Kustomization[] = [];
    const seen = new Set([directory]);
    const visit = (kustomization: Kustomization) => {
      for (const inner of [...kustomization.directories, ...kustomization.pluginDirectories]) {
        if (seen.has(inner)) continue;
        seen.add(inner);
        visit(this.at(inner));
      }
      used.push(kustomization);
    };
    visit(edits ? new Kustomization(this.snapshot, directory, edits) : this.at(directory));
    return used;
  }
}
