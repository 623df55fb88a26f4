import { lazy, memoize } from '../../collections.js';
import { Release } from '../../formats/release.js';
import { Git, GitMissingError } from '../../git/git.js';
import { Field } from '../../manifest/field.js';
import { sameJson, type Json } from '../../manifest/json.js';
import type { Manifest } from '../../manifest/manifest.js';
import { recognise } from '../../manifest/recognise.js';
import { isUnknown } from '../../manifest/unknown.js';
import { artifactsOf, type Artifact } from '../flux/artifact.js';
import { KUSTOMIZATION_NAMES } from '../markers.js';
import { within, type Snapshot } from '../render/snapshot.js';

/** `flux bootstrap` gives this name to the source of the repository that it is run in. */
export const BOOTSTRAP_SOURCE = 'flux-system';
const STRICT_VARIABLES_FROM = '1.9';
const OPERATOR = /^kind: FluxInstance|\bflux-instance\b/m;
const KUSTOMIZATION_TARGET = /^ +(- )?kind: Kustomization/m;

/** A source as an owner names it. */
export interface GitSource {
  url: string;
  /** Fixed to a tag or a commit, so that the files of this change are not what it applies. */
  pinned: boolean;
  bootstrap?: boolean;
}

/** What the repository says of itself and of the Flux that reads it. */
export class Repository {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly remotes: readonly string[],
    /** The files that mention Flux or Argo CD. */
    private readonly mentions: readonly string[],
  ) {}

  /** Forks and mirrors keep a repository's name, but not its host or its owner. */
  private readonly ownNames = lazy(() => {
    const remotes = this.remotes.filter((url) => /^(?!file:)[\w+]+:\/\/|^[\w.-]+@/.test(url));
    const bootstrap = this.fluxSource('GitRepository', BOOTSTRAP_SOURCE, '')?.at('spec.url').string;
    return (remotes.length > 0 || !bootstrap ? remotes : [bootstrap]).map(nameOf);
  });

  readonly toleratesUnsetVariables = lazy(() => {
    const texts = this.mentions.map(this.snapshot.text);
    const versions = texts.flatMap((text) => /kustomize-controller:(v\d+\.\d+)/.exec(text)?.[1] ?? []);
    const isOld = versions.some((version) => !Release.of(version).atLeast(STRICT_VARIABLES_FROM));
    return isOld && !texts.some((text) => text.includes('StrictPostBuildSubstitutions=true'));
  });

  /** The Flux Operator writes the first Kustomization itself, and patches to that one can reach all the others. */
  readonly hasOperatorPatches = lazy(() =>
    this.mentions.map(this.snapshot.text).some((text) => OPERATOR.test(text) && KUSTOMIZATION_TARGET.test(text)),
  );

  /** The place of an owner's path in this repository, which need not exist. Nothing if it means another's. */
  place({ url, pinned, bootstrap }: GitSource, path: string): string | undefined {
    const written = within('', path.replace(/^\/+/, ''));
    if (pinned || written === undefined || isUnknown(path)) return undefined;
    const place = this.snapshot.follow(written).path;
    if (place === undefined || this.snapshot.content(place)?.type === 'submodule') return undefined;
    if (url && !isUnknown(url) && this.ownNames().length > 0) {
      return this.ownNames().includes(nameOf(url)) ? place : undefined;
    }
    // Only the path is left to go by, and every repository has a root.
    const isBuildable = [...KUSTOMIZATION_NAMES, 'Chart.yaml'].some((name) => this.snapshot.tree.has(name));
    return place !== '' || bootstrap || isBuildable ? place : undefined;
  }

  /** A source object as it is written anywhere in the repository, if all of that name agree. */
  fluxSource(kind: string, name: string, namespace: string): Field | undefined {
    const [first, ...others] = this.written(kind, name, 'url').filter(
      ({ id }) => id.name === name && inNamespace(id.namespace, namespace),
    );
    const agree = others.every(({ object }) => sameJson(object.spec, first?.object.spec));
    return first && agree ? new Field(first.object) : undefined;
  }

  /** From the nearest of the `applied` generators that makes it, or else from any, if all that make it agree. */
  artifact(name: string, namespace: string, applied: readonly Field[]): Artifact | undefined {
    const madeBy = (generators: readonly (Json | undefined)[]) =>
      generators.flatMap(this.artifactsOf).filter((one) => one.name === name && inNamespace(one.namespace, namespace));
    const [nearest] = madeBy(applied.map(({ value }) => value));
    if (nearest) return nearest;
    const [first, ...others] = madeBy(this.writtenGenerators());
    return others.every(({ directory }) => directory === first?.directory) ? first : undefined;
  }

  private readonly artifactsOf = memoize((generator: Json | undefined) =>
    artifactsOf(new Field(generator), this.snapshot.tree),
  );

  private readonly writtenGenerators = lazy(() => this.written('ArtifactGenerator').map(({ object }) => object));

  /** The objects of a kind, in the files that hold all of `words`. */
  private written(kind: string, ...words: string[]): Manifest[] {
    const { text, source } = this.snapshot;
    return this.mentions
      .filter((file) => [kind, ...words].every((word) => text(file).includes(word)))
      .flatMap((file) => recognise(source(file)).manifests)
      .filter(({ id }) => id.kind === kind);
  }
}

/** The URLs that the clone was made from. */
export async function remotesOf(root: string): Promise<string[]> {
  try {
    const { stdout } = await new Git(root).attempt('config', '--local', '--get-regexp', '^remote\\..*\\.url$');
    return stdout.split('\n').flatMap((line) => line.split(' ')[1] ?? []);
  } catch (error) {
    if (error instanceof GitMissingError) return [];
    throw error;
  }
}

/** An empty namespace is filled in later, so it may be any. */
export function inNamespace(written: string, wanted: string): boolean {
  return written === wanted || written === '' || wanted === '';
}

function nameOf(url: string): string {
  const parts = url.toLowerCase().split(/[/:]/);
  return (parts.findLast((part) => part !== '') ?? '').replace(/\.git$/, '');
}
