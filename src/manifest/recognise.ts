// Which documents are meant for a cluster.
import { Field, startsWith, type FieldPath } from './field.js';
import { isObject, type Json, type JsonObject } from './json.js';
import { identify, type Location, type Manifest, type ObjectId } from './manifest.js';
import type { SourceDocument, SourceFile } from './source-file.js';

/** A document that is not an object for a cluster. */
export interface Stray {
  at: Location;
  /** Set where the rest of it is plainly a manifest. */
  lacks?: 'apiVersion' | 'kind' | 'List around its objects';
  /** Whether it has any of a manifest's first keys. */
  resembles: boolean;
}

// These tools borrow the form of a manifest for files that never reach an API server.
const TOOL_GROUP =
  /(?:^|\.)(?:config\.k8s\.io|backstage\.io|skaffold|kind\.x-k8s\.io|kubeadm\.k8s\.io|audit\.k8s\.io|eksctl\.io|k3d\.io|kpt\.dev|kuttl\.dev|chainsaw\.kyverno\.io|cli\.kyverno\.io|k0sctl\.k0sproject\.io)$/;
const API_VERSION = /^(?:[a-z0-9.-]+\/)?v\d+(?:(?:alpha|beta)\d+)?$/;

/** The objects of a file, with each `List` opened, and the documents that are none. */
export function recognise(file: SourceFile): { manifests: Manifest[]; strays: Stray[] } {
  const manifests: Manifest[] = [];
  const strays: Stray[] = [];
  const visit = (document: SourceDocument, value: Json, prefix: FieldPath): void => {
    if (!isObject(value) || !hasType(value))
      return void strays.push(strayOf(new Field(value), document.locate(prefix)));
    const id = identify(value);
    if (id.groupKind === 'List' || (id.kind.endsWith('List') && Array.isArray(value.items))) {
      for (const item of new Field(value).get('items').items) {
        if (item.present) visit(document, typedItem(item.value ?? null, value, id), [...prefix, 'items', item.key]);
      }
    } else if (!isToolFile(id)) {
      manifests.push({
        id,
        object: value,
        file: file.path,
        kubectlRefusal: file.kubectlRefusal,
        locate: (path) => document.locate([...prefix, ...path]),
        duplicateKeys: document.duplicateKeys
          .filter((path) => startsWith(path, prefix))
          .map((path) => path.slice(prefix.length)),
      });
    }
  };
  for (const document of file.documents) visit(document, document.value, []);
  return { manifests, strays };
}

/** For a text that does not parse. */
export function looksLikeManifest(text: string): boolean {
  const plain = text.replaceAll('\0', '');
  const hasKey = (key: string) =>
    new RegExp(`^${key}[ \\t]*:|^[ \\t{]{0,5}"${key}"[ \\t]*:|,"${key}":`, 'm').test(plain);
  return hasKey('apiVersion') && hasKey('kind');
}

function hasType({ apiVersion, kind }: JsonObject): boolean {
  return typeof apiVersion === 'string' && typeof kind === 'string' && apiVersion !== '' && kind !== '';
}

function isToolFile({ group, version, kind, groupKind }: ObjectId): boolean {
  if (group !== '') return TOOL_GROUP.test(group);
  // A kubeconfig, a kustomize plugin's settings, and Talos's documents.
  return groupKind === 'Config' || version === 'builtin' || (version === 'v1alpha1' && /Configs?$/.test(kind));
}

/** The items of a `DeploymentList` may leave their type out. */
function typedItem(item: Json, list: JsonObject, { kind }: ObjectId): Json {
  const untyped = isObject(item) && item.kind === undefined && item.apiVersion === undefined && kind !== 'List';
  return untyped ? { ...item, apiVersion: list.apiVersion, kind: kind.slice(0, -'List'.length) } : item;
}

function strayOf(root: Field, at: Location): Stray {
  const isObjectList =
    root.items.length > 0 &&
    root.items.every((item) => isObject(item.value) && hasType(item.value) && item.at('metadata.name').present);
  if (isObjectList) return { at, resembles: true, lacks: 'List around its objects' };
  const named = root.at('metadata.name').present;
  const lacksKind = named && API_VERSION.test(root.get('apiVersion').string);
  const lacksVersion = named && /^[A-Z]/.test(root.get('kind').string);
  const resembles = ['apiVersion', 'kind', 'metadata'].some((key) => root.get(key).present);
  return { at, resembles, lacks: lacksKind ? 'kind' : lacksVersion ? 'apiVersion' : undefined };
}
