import { Field } from '../../manifest/field.js';
import { BOOTSTRAP_SOURCE } from '../discovery/repository.js';
import type { Surroundings } from '../discovery/target.js';
import { within } from '../render/snapshot.js';

/** The source object that a `sourceRef` or `chartRef` names. It is absent if the repository does not hold it. */
export function sourceOf(reference: Field, around: Surroundings): Field {
  const [kind, name, namespace] = [reference.get('kind').string, reference.get('name').string, namespaceOf(reference)];
  return (
    around.find(kind, name, namespace) ?? around.repository.fluxSource(kind, name, namespace) ?? new Field(undefined)
  );
}

/** The same for all references to one branch of one repository. */
export function sourceIdentity(reference: Field, around: Surroundings): string {
  const spec = sourceOf(reference, around).get('spec');
  return JSON.stringify([spec.get('url').string || reference.get('name').string, spec.get('ref').value]);
}

/** The place in this repository of a path in a source. Nothing if the source is anything else. */
export function placeInSource(reference: Field, path: string, around: Surroundings): string | undefined {
  if (reference.get('kind').string !== 'ExternalArtifact') return placeInGit(reference, path, around);
  const applied = around.all('ArtifactGenerator', '');
  const artifact = around.repository.artifact(reference.get('name').string, namespaceOf(reference), applied);
  const place = artifact && within(artifact.directory, path.replace(/^\/+/, ''));
  return artifact && place !== undefined ? placeInGit(artifact.source, place, around) : undefined;
}

function placeInGit(reference: Field, path: string, around: Surroundings): string | undefined {
  if (reference.get('kind').string !== 'GitRepository') return undefined;
  const spec = sourceOf(reference, around).get('spec');
  const ref = spec.get('ref');
  const pinned =
    ['tag', 'semver', 'commit'].some((key) => !ref.get(key).empty) || ref.get('name').string.startsWith('refs/tags/');
  // With `include`, parts of the source come from other repositories.
  if (!spec.get('include').empty) return undefined;
  const bootstrap = reference.get('name').string === BOOTSTRAP_SOURCE;
  return around.repository.place({ url: spec.get('url').string, pinned, bootstrap }, path);
}

function namespaceOf(reference: Field): string {
  return reference.get('namespace').string || reference.root.at('metadata.namespace').string;
}
