import { posix } from 'node:path';
import { lazy } from '../../collections.js';
import { CannotRunError } from '../../errors.js';
import { directoryOf, isUnder } from '../../git/listed-tree.js';
import type { Files } from '../render/files.js';
import type { SideName, Workspace } from '../render/workspace.js';
import { Layout } from './layout.js';
import { Owners } from './owners.js';
import { Repository } from './repository.js';
import { isSetAside, liesAside } from './set-aside.js';
import { isGuessed, recipeOf, type Target } from './target.js';

const MOST_TARGETS = 50_000;
const DEEPEST = 12;

/** What a set of targets takes for its own. */
class Claims {
  readonly files = new Set<string>();
  readonly directories = new Set<string>();

  constructor(own: Files, targets: readonly Target[]) {
    for (const { build } of targets) {
      for (const file of own.inputsOf(build)) this.files.add(file);
      if (build.tool === 'kustomize')
        for (const one of own.kustomizations.of(build)) this.directories.add(one.directory);
      else if (build.tool === 'helm' ? !build.remote : build.tool === 'none' && build.claims)
        this.directories.add(build.directory);
    }
  }

  /** A values file beside a chart still stands for a release of its own if no owner names it. */
  cover({ build }: Target, owners: Owners): boolean {
    if (build.tool === 'directory') return build.files.every((file) => !owners.files.has(file) || this.files.has(file));
    const [values] = build.tool === 'helm' ? build.values : [];
    return values && 'file' in values ? this.files.has(values.file) : this.directories.has(build.directory);
  }
}

/** Every scope of one side of the change, but for the plain directories that nothing owns. */
export class Survey {
  readonly layout: Layout;
  readonly owners: Owners;
  readonly files: Files;
  targets: Target[] = [];
  private claims!: Claims;

  private constructor(workspace: Workspace, side: SideName, remotes: readonly string[], mentions: readonly string[]) {
    this.files = workspace[side];
    this.files.snapshot.preload(mentions);
    this.layout = new Layout(this.files);
    this.owners = new Owners(workspace, side, new Repository(this.files.snapshot, remotes, mentions), mentions);
  }

  static async of(
    workspace: Workspace,
    side: SideName,
    remotes: readonly string[],
    mentions: readonly string[],
  ): Promise<Survey> {
    const survey = new Survey(workspace, side, remotes, mentions);
    const stated = await survey.statedTargets();
    survey.claims = new Claims(survey.files, stated);
    survey.targets = [...stated, ...survey.layout.roots().filter((root) => !survey.claims.cover(root, survey.owners))];
    return survey;
  }

  /** Whether a file is part of some scope other than a plain directory. */
  takes(file: string): boolean {
    return this.claims.files.has(file) || this.layout.inputs().has(file);
  }

  /** Whether a file is judged with the others of its directory, if no scope takes it. */
  mayStandAlone(file: string): boolean {
    return !liesAside(file) && !this.passedOverBy(file);
  }

  /** Whether an owner or the configuration applies this directory. */
  owns(directory: string): boolean {
    return this.claims.directories.has(directory);
  }

  /** For a file that nothing takes: the scope that would apply it if it were meant to be. */
  passedOverBy(file: string): string | undefined {
    const folder = directoryOf(file);
    const owned = this.ownedDirectories().find(
      ({ build }) => isUnder(file, build.directory) && (build.directory !== '' || folder === ''),
    );
    return this.kustomizedFolders().get(folder) ?? owned?.name;
  }

  private readonly ownedDirectories = lazy(() =>
    this.targets.filter(
      (target) => target.owner && (target.build.tool === 'directory' || target.build.tool === 'kustomize'),
    ),
  );

  private readonly kustomizedFolders = lazy(
    () =>
      new Map(
        this.layout
          .kustomizations()
          .flatMap(({ directory, file, files }) =>
            [file, ...files]
              .filter((input) => isUnder(input, directory))
              .map((input) => [posix.dirname(input).replace(/^\.$/, ''), file] as const),
          ),
      ),
  );

  /**
   * Starts from each scope that holds owners and has none itself. Plain directories go first, as they cost nothing to
   * read and often own the rest. A start that turns out to be owned gives way to its owner's account of it.
   */
  private async statedTargets(): Promise<Target[]> {
    const { layout, owners, files } = this;
    const trees = new Map<Target, Target[]>();
    const unclaimed = (starts: readonly Target[]) => {
      const claims = new Claims(files, [...trees.values()].flat());
      return starts.filter((start) => !isSetAside(start) && !claims.cover(start, owners));
    };
    const grow = async (starts: readonly Target[]) => {
      const grown = await Promise.all(starts.map((start) => this.treeFrom(start)));
      starts.forEach((start, index) => trees.set(start, grown[index] ?? []));
    };
    await grow(layout.configured());
    await grow(unclaimed(layout.plainTargets([...owners.files])));
    await grow(unclaimed(layout.roots().filter((root) => owners.holdsOwners(root))));

    // Only a tree that holds owners itself can take over another's start.
    const claimsOf = new Map(
      [...trees].flatMap(([start, tree]) => {
        const holders = tree.filter((target) => owners.holdsOwners(target));
        return holders.length > 0 ? [[start, new Claims(files, holders)] as const] : [];
      }),
    );
    for (const start of [...trees.keys()].filter(isGuessed)) {
      if (![...claimsOf].some(([other, claims]) => other !== start && claims.cover(start, owners))) continue;
      trees.delete(start);
      claimsOf.delete(start);
    }
    return [...trees.values()].flat();
  }

  /** The targets below a start, and the start itself unless it is a guess. */
  private async treeFrom(start: Target): Promise<Target[]> {
    const below = await this.descendantsOf(start);
    if (!isGuessed(start)) return [start, ...below];
    // Flux and Argo CD usually apply their own definitions.
    const keeper = below.find(
      (target) => this.owners.holdsOwners(target) && new Claims(this.files, [target]).cover(start, this.owners),
    );
    if (!keeper) return below;
    const top = { ...keeper, parent: undefined };
    return [top, ...(await this.descendantsOf(top))];
  }

  private async descendantsOf(top: Target): Promise<Target[]> {
    const identity = (target: Target) => `${target.name} ${target.cluster} ${recipeOf(target)}`;
    const found = new Map([[identity(top), top]]);
    let level = [top];
    for (let depth = 0; depth < DEEPEST && level.length > 0; depth++) {
      const children = await Promise.all(level.map((holder) => this.owners.localTargets(holder)));
      level = children.flat().filter((child) => !found.has(identity(child)) && found.set(identity(child), child));
      if (found.size > MOST_TARGETS) {
        throw new CannotRunError(
          `${top.name} leads to more than ${MOST_TARGETS} scopes; look for owners that generate each other.`,
        );
      }
    }
    return [...found.values()].slice(1);
  }
}
