import { memoize } from '../../collections.js';
import type { Config } from '../../config/config.js';
import type { Comparison } from '../../git/tree.js';
import { readManifests } from '../read-manifests.js';
import type { Build, Built, DirectoryBuild } from './build.js';
import { BrokenBuild, isFailure, NotRendered, type Failure } from './failure.js';
import { Files } from './files.js';
import { Snapshot } from './snapshot.js';

export type SideName = 'base' | 'head';
export type Outcome = Built[] | Failure;

const SKIP_MARKER = '+argocd:skip-file-rendering';

/** Both sides of a change, and their builds. */
export class Workspace {
  readonly base: Files;
  readonly head: Files;
  private readonly kept = new Map<string, Promise<Outcome>>();

  constructor(
    readonly comparison: Comparison,
    readonly config: Config,
  ) {
    const head = new Snapshot(comparison.head);
    const twin = comparison.audit ? undefined : { snapshot: head, changed: comparison.changed };
    this.head = new Files(head, config);
    this.base = new Files(new Snapshot(comparison.base, twin), config);
  }

  /** The inputs of a build that the change touches, on either side. */
  readonly changedInputs = memoize((build: Build): string[] => {
    const { changed } = this.comparison;
    const filters = 'flux' in build && build.flux ? this.changedFilters() : [];
    const inputs = [...this.head.inputsOf(build), ...(changed.size > 0 ? this.base.inputsOf(build) : []), ...filters];
    return [...new Set(inputs.filter((file) => changed.has(file)))];
  });

  /** With `keep`, the outcome is remembered for whoever asks next. A build that is untouched serves both sides. */
  render(side: SideName, build: Build, keep = false): Promise<Outcome> {
    const from = this.changedInputs(build).length > 0 ? side : 'head';
    const key = from + JSON.stringify(build);
    const outcome = this.kept.get(key) ?? this.run(this[from], build).catch(asFailure);
    if (keep) this.kept.set(key, outcome);
    return outcome;
  }

  private changedFilters(): string[] {
    return [...this.comparison.changed.keys()].filter((file) => file.endsWith('.sourceignore'));
  }

  private async run(files: Files, build: Build): Promise<Built[]> {
    switch (build.tool) {
      case 'none':
        throw new NotRendered(build.reason);
      case 'directory':
        return readDirectory(files, build);
      case 'kustomize':
        return (await import('../kustomize/render.js')).renderKustomize(files, build);
      case 'helm': {
        const installed = build.remote ? !this.comparison.audit : this.base.snapshot.isDirectory(build.directory);
        return (await import('../helm/render.js')).renderHelm(files, build, installed);
      }
    }
  }
}

export function isRead({ snapshot }: Files, { reader }: DirectoryBuild, file: string): boolean {
  return reader !== 'argocd' || !snapshot.text(file).includes(SKIP_MARKER);
}

function readDirectory(files: Files, build: DirectoryBuild): Built[] {
  files.snapshot.preload(build.files);
  return build.files.flatMap((file) => {
    if (!isRead(files, build, file)) return [];
    const { manifests, fault } = readManifests(file, files.snapshot.content(file));
    if (fault) throw new BrokenBuild(fault.message, fault.at);
    return manifests;
  });
}

function asFailure(error: unknown): Failure {
  if (isFailure(error)) return error;
  throw error;
}
