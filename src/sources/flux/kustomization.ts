import { posix } from 'node:path';
import { directoryOf, isUnder } from '../../git/listed-tree.js';
import { Field } from '../../manifest/field.js';
import { holdsUnknown, withoutMarks } from '../../manifest/unknown.js';
import type { Policy } from '../delivery/policy.js';
import { noBuild, qualifiedName, type Surroundings, type Target } from '../discovery/target.js';
import { picked, presentComponents } from '../kustomize/edits.js';
import { kustomizationsIn } from '../kustomize/kustomization.js';
import { isKustomizationFile } from '../markers.js';
import { mapStrings } from '../placeholders.js';
import type { Build, Built, Finishing } from '../render/build.js';
import type { Files } from '../render/files.js';
import { placeInSource, sourceIdentity, sourceOf } from './source.js';
import { variablesOf } from './variables.js';

export function fluxKustomization(owner: Built, around: Surroundings): Target[] {
  const root = new Field(owner.object);
  const name = qualifiedName(root);
  const title = `Flux Kustomization ${name}`;
  return [
    {
      name: `flux:${name}`,
      why: `the path of ${title}`,
      build: buildOf(root, title, around),
      policy: policyOf(root.get('spec'), title),
      owner: { ...owner, pathField: ['spec', 'path'], source: sourceIdentity(root.at('spec.sourceRef'), around) },
      cluster: root.at('spec.kubeConfig.secretRef.name').string,
    },
  ];
}

function policyOf(spec: Field, title: string): Policy {
  const orphanedBy = spec.get('prune').isTrue ? undefined : `spec.prune: false of ${title}`;
  const deletion = spec.get('deletionPolicy').string || 'MirrorPrune';
  const byDeletionPolicy = deletion === 'Orphan' ? `spec.deletionPolicy of ${title}` : undefined;
  return {
    applier: 'flux',
    mode: 'server-side',
    instead: spec.get('force').isTrue ? { action: 'recreated-if-refused', by: `spec.force of ${title}` } : undefined,
    orphanedBy,
    outlivesOwnerBy: deletion === 'MirrorPrune' ? orphanedBy : byDeletionPolicy,
  };
}

function buildOf(root: Field, title: string, around: Surroundings): Build {
  const { files } = around;
  const spec = root.get('spec');
  const directory = placeInSource(spec.get('sourceRef'), spec.get('path').string, around);
  if (directory === undefined) return noBuild(`The source of ${title} is not this branch of this repository.`, spec);

  const namespace = spec.get('targetNamespace').string;
  const written = {
    ...picked(spec, ['namePrefix', 'nameSuffix', 'patches', 'images']),
    ...(namespace && { namespace }),
    ...presentComponents(spec, directory, files.snapshot),
  };
  const edits = mapStrings(written, withoutMarks);
  const variables = variablesOf(root, around);
  const finishing: Finishing = {
    namespace: namespace || undefined,
    // What the owner above left unresolved in the edits is no variable of this one's.
    variables: holdsUnknown(written) ? opened(variables) : variables,
    refusesEncrypted: around.complete && !spec.get('decryption').present,
    commonMetadata: spec.get('commonMetadata').empty
      ? undefined
      : picked(spec.get('commonMetadata'), ['labels', 'annotations']),
  };
  const flux = { ignore: sourceOf(spec.get('sourceRef'), around).at('spec.ignore').string };
  const isEdited = Object.keys(edits).length > 0;
  if (kustomizationsIn(files.snapshot, directory).length > 0) {
    return { tool: 'kustomize', directory, edits: isEdited ? edits : undefined, flux, ...finishing };
  }
  const { manifests, subdirectories } = scan(files, directory, flux.ignore);
  if (!isEdited && subdirectories.length === 0) {
    return { tool: 'directory', directory, files: manifests, reader: 'flux', ...finishing };
  }
  const resources = [...manifests, ...subdirectories].map((path) => `./${posix.relative(`/${directory}`, `/${path}`)}`);
  return { tool: 'kustomize', directory, edits: { ...edits, resources }, flux, ...finishing };
}

function opened(variables: Finishing['variables']): Finishing['variables'] {
  return typeof variables === 'object' ? { ...variables, open: true } : 'unknown';
}

/** What Flux lists in the kustomization that it writes for a directory without one. */
function scan(files: Files, directory: string, ignore: string): { manifests: string[]; subdirectories: string[] } {
  const isLeftOut = files.leftOutByFlux(ignore);
  const paths = files.snapshot.tree.filesUnder(directory).filter((path) => !isLeftOut(path));
  const kustomized = [...new Set(paths.filter(isKustomizationFile).map(directoryOf))];
  const subdirectories = kustomized.filter((one) => !kustomized.some((other) => other !== one && isUnder(one, other)));
  const isOwn = (path: string) => /\.ya?ml$/.test(path) && !subdirectories.some((other) => isUnder(path, other));
  return { manifests: paths.filter(isOwn), subdirectories };
}
