import { posix } from 'node:path';
import { globMatcher } from '../../formats/glob.js';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown, isUnknown, withoutMarks } from '../../manifest/unknown.js';
import type { Surroundings } from '../discovery/target.js';
import { kustomizationsIn } from '../kustomize/kustomization.js';
import { mapStrings } from '../placeholders.js';
import type { Build } from '../render/build.js';
import type { Snapshot } from '../render/snapshot.js';
import { helmSettings } from './helm.js';
import { kustomizeEdits } from './kustomize.js';
import { placeOf } from './place.js';

/** How Argo CD renders one source of an Application, or else the end of a sentence that says why we cannot. */
export function buildOf(written: Field, around: Surroundings): Build | string {
  const { snapshot } = around.files;
  const application = written.root;
  const namespace = application.at('spec.destination.namespace').string || undefined;
  if (written.get('chart').present) {
    const url = written.get('repoURL').string;
    const { value: revision = '' } = written.get('targetRevision');
    const version = typeof revision === 'object' ? '' : String(revision);
    const remote = {
      repository: url.includes('://') ? url : `oci://${url}`,
      name: written.get('chart').string,
      version,
    };
    const settings = holdsUnknown(remote)
      ? 'names its chart by a value that git does not hold'
      : helmSettings(written.get('helm'), application, undefined, around);
    return typeof settings === 'string' ? settings : { tool: 'helm', directory: '', namespace, remote, ...settings };
  }
  if (isUnknown(written.get('path').value)) return 'has a path that git alone does not give';
  const directory = placeOf(written, written.get('path').string, around);
  if (directory === undefined) return 'has a source that is not this branch of this repository';

  const source = withOverrides(written, directory, snapshot);
  const tool =
    ['helm', 'kustomize', 'directory', 'plugin'].find((key) => !source.get(key).empty) ?? detect(snapshot, directory);
  const common = { directory, namespace };
  switch (tool) {
    case 'plugin':
      return {
        tool: 'none',
        directory,
        reason: 'Argo CD renders it with a plugin.',
        settings: { plugin: source.get('plugin').value },
        claims: true,
      };
    case 'helm': {
      const settings = helmSettings(source.get('helm'), application, directory, around);
      return typeof settings === 'string' ? settings : { tool, ...common, ...settings };
    }
    case 'kustomize': {
      const edits = kustomizeEdits(source.get('kustomize'), directory, snapshot);
      if (holdsUnknown(edits)) return 'sets Kustomize options from values that git does not hold';
      return { tool, ...common, edits: Object.keys(edits).length > 0 ? mapStrings(edits, withoutMarks) : undefined };
    }
    default:
      return {
        tool: 'directory',
        ...common,
        files: filesOf(source.get('directory'), directory, snapshot),
        reader: 'argocd',
      };
  }
}

function detect(snapshot: Snapshot, directory: string): string {
  if (kustomizationsIn(snapshot, directory).length > 0) return 'kustomize';
  return snapshot.tree.has(posix.join(directory, 'Chart.yaml')) ? 'helm' : 'directory';
}

function withOverrides(source: Field, directory: string, snapshot: Snapshot): Field {
  const names = ['.argocd-source.yaml', `.argocd-source-${source.root.at('metadata.name').string}.yaml`];
  const overrides = names.map((name) => posix.join(directory, name)).filter((file) => snapshot.tree.has(file));
  return new Field(overrides.reduce((merged, file) => mergePatch(merged, snapshot.settings(file).value), source.value));
}

export function mergePatch(target: Field['value'], patch: Field['value']): Field['value'] {
  if (!isObject(patch)) return patch ?? target;
  const own = new Field(target);
  const patched = Object.entries(patch).map(([key, value]) => [
    key,
    value === null ? undefined : mergePatch(own.get(key).value, value),
  ]);
  return { ...(isObject(target) && target), ...(Object.fromEntries(patched) as JsonObject) };
}

function filesOf(options: Field, directory: string, { tree }: Snapshot): string[] {
  const matcher = (key: string) => {
    const pattern = options.get(key).string;
    return pattern && !isUnknown(pattern) ? globMatcher(pattern, { crossesSlash: true, braces: true }) : undefined;
  };
  const [included, excluded] = [matcher('include'), matcher('exclude')];
  const paths = options.get('recurse').isTrue ? tree.filesUnder(directory) : tree.filesIn(directory);
  return paths.filter((path) => {
    const inner = directory === '' ? path : path.slice(directory.length + 1);
    return /\.(ya?ml|json|jsonnet)$/.test(path) && !excluded?.(inner) && (included?.(inner) ?? true);
  });
}
