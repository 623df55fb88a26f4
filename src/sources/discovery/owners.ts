import { memoize } from '../../collections.js';
import { Field } from '../../manifest/field.js';
import { identify } from '../../manifest/manifest.js';
import { recognise } from '../../manifest/recognise.js';
import { argoApplication } from '../argocd/application.js';
import { applicationSet } from '../argocd/application-set.js';
import { fluxKustomization } from '../flux/kustomization.js';
import { helmRelease, isLocalRelease } from '../flux/release.js';
import type { Build, Built } from '../render/build.js';
import { isFailure } from '../render/failure.js';
import type { Files } from '../render/files.js';
import { finish } from '../render/finish.js';
import { isRead, type SideName, type Workspace } from '../render/workspace.js';
import { inNamespace, type Repository } from './repository.js';
import { ancestorsOf, type Surroundings, type Target } from './target.js';

const RELEASE = 'helm.toolkit.fluxcd.io/HelmRelease';
const READERS = new Map([
  ['kustomize.toolkit.fluxcd.io/Kustomization', fluxKustomization],
  [RELEASE, helmRelease],
  ['argoproj.io/Application', argoApplication],
  ['argoproj.io/ApplicationSet', applicationSet],
]);
const OWNER_KIND = /kind["']?:\s*["']?(Kustomization|Application|ApplicationSet)\b/;
const OWNER_GROUP = /kustomize\.toolkit\.fluxcd\.io\/v|argoproj\.io\/v/;

/** The objects of a scope whose text holds a word. It may give others too. */
type Search = (word: string) => readonly Built[];

/** Reads owners from the output of the scopes that apply them, since overlays and other owners patch them. */
export class Owners {
  /** The files that hold an owner of something in the repository. */
  readonly files: ReadonlySet<string>;
  private readonly releaseFiles: ReadonlySet<string>;
  private readonly searches = new Map<Target, Search>();
  private readonly own: Files;

  constructor(
    private readonly workspace: Workspace,
    private readonly side: SideName,
    private readonly repository: Repository,
    mentions: readonly string[],
  ) {
    this.own = workspace[side];
    const { text } = this.own.snapshot;
    this.releaseFiles = new Set(mentions.filter((file) => text(file).includes('HelmRelease')));
    const isOwner = (file: string) =>
      (OWNER_KIND.test(text(file)) && OWNER_GROUP.test(text(file))) ||
      (this.releaseFiles.has(file) && text(file).includes('GitRepository'));
    this.files = new Set(mentions.filter(isOwner));
  }

  holdsOwners({ build }: Target): boolean {
    return (
      this.files.size > 0 && build.tool !== 'none' && this.own.inputsOf(build).some((file) => this.files.has(file))
    );
  }

  /** What the owners in a scope apply from the repository. */
  async localTargets(holder: Target): Promise<Target[]> {
    if (!this.holdsOwners(holder)) return [];
    return this.targetsIn(holder, (owner, groupKind) => groupKind !== RELEASE || isLocalRelease(owner));
  }

  /** The files of the releases that may take their chart from a source of one of these names. */
  releaseFilesNaming(names: readonly string[]): string[] {
    const { text } = this.own.snapshot;
    return [...this.releaseFiles].filter((file) => names.some((name) => text(file).includes(name)));
  }

  /** No file is an input of a remote chart, so these are looked for only in scopes that the change reaches. */
  async remoteReleases(holder: Target): Promise<Target[]> {
    if (holder.build.tool === 'none' || !this.own.inputsOf(holder.build).some((file) => this.releaseFiles.has(file)))
      return [];
    return this.targetsIn(holder, (owner, groupKind) => groupKind === RELEASE && !isLocalRelease(owner));
  }

  private async targetsIn(holder: Target, wanted: (owner: Built, groupKind: string) => boolean): Promise<Target[]> {
    const { search, complete } = await this.open(holder.build);
    this.searches.set(holder, search);
    const around: Surroundings = {
      files: this.own,
      repository: this.repository,
      complete: complete && !this.repository.hasOperatorPatches(),
      find: (kind, name, namespace) =>
        this.around(holder, kind, namespace, name).find(
          (one) => name !== '' && one.at('metadata.name').string === name,
        ),
      all: (kind, namespace) => this.around(holder, kind, namespace, kind),
    };
    return [...new Set([...search('toolkit.fluxcd.io/'), ...search('argoproj.io/')])].flatMap((owner) => {
      const { groupKind } = identify(owner.object);
      const read = READERS.get(groupKind);
      return read && wanted(owner, groupKind)
        ? read(owner, around).map((target) => ({ ...target, parent: holder }))
        : [];
    });
  }

  /** `word` is in the text of each object that is wanted. */
  private around(holder: Target, kind: string, namespace: string, word: string): Field[] {
    return [holder, ...ancestorsOf(holder)]
      .flatMap((target) => this.searches.get(target)?.(word) ?? [])
      .filter(({ object }) => object.kind === kind && inNamespace(identify(object).namespace, namespace))
      .map(({ object }) => new Field(object));
  }

  /** A build that fails must not make what it owns look deleted: the other side stands in, or else the bare files. */
  private async open(build: Build): Promise<{ search: Search; complete: boolean }> {
    const finished = (built: readonly Built[]) =>
      built.flatMap((one) => {
        const { object } = finish(one.object, build);
        return object ? { ...one, object } : [];
      });
    if (build.tool !== 'directory') {
      let outcome = await this.workspace.render(this.side, build, true);
      if (isFailure(outcome))
        outcome = await this.workspace.render(this.side === 'head' ? 'base' : 'head', build, true);
      if (!isFailure(outcome)) {
        const objects = finished(outcome);
        return { search: () => objects, complete: true };
      }
    }
    const { snapshot } = this.own;
    const inputs = build.tool === 'helm' ? [] : this.own.inputsOf(build);
    snapshot.preload(inputs);
    const files = inputs.filter((file) => build.tool !== 'directory' || isRead(this.own, build, file));
    const objectsIn = memoize((file: string) => {
      const source = snapshot.source(file);
      return finished(recognise(source.failure ? this.workspace.base.snapshot.source(file) : source).manifests);
    });
    const search = memoize((word: string) =>
      files.filter((file) => snapshot.text(file).includes(word)).flatMap(objectsIn),
    );
    return { search, complete: build.tool === 'directory' };
  }
}
