import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import { recognise } from '../../manifest/recognise.js';
import { directoryScope } from '../directory.js';
import type { Match } from '../discovery/match.js';
import type { Target } from '../discovery/target.js';
import type { LoadedScope, Scope, SourceFault } from '../scope.js';
import type { DirectoryBuild } from './build.js';
import type { Files } from './files.js';
import type { Finisher } from './finisher.js';
import { isRead, type SideName, type Workspace } from './workspace.js';

const LOCAL_CONFIG = ['metadata', 'annotations', 'config.kubernetes.io/local-config'];

/** Plain files under an owner. Only those that the change touches are read, unless the owner's settings change. */
export async function loadDirectory(
  workspace: Workspace,
  scope: Scope,
  match: Match,
  finisher: Finisher,
): Promise<LoadedScope> {
  const { comparison } = workspace;
  const builds = { base: buildOf(match.base), head: buildOf(match.head) };
  const members = { base: new Set(builds.base?.files), head: new Set(builds.head?.files) };
  const isSetAlike = JSON.stringify({ ...builds.base, files: [] }) === JSON.stringify({ ...builds.head, files: [] });
  const isTouched = (file: string) =>
    !isSetAlike || comparison.changed.has(file) || members.base.has(file) !== members.head.has(file);
  const touched = [...new Set([...members.head, ...members.base])].filter(isTouched);
  const counts = (side: SideName, file: string) =>
    members[side].has(file) && isRead(workspace[side], builds[side]!, file);
  const prepare = (manifest: Manifest, side: SideName) => {
    const marker = new Field(manifest.object).at(LOCAL_CONFIG);
    const isHidden = builds[side]?.reader === 'flux' && marker.present && marker.value !== 'false';
    return counts(side, manifest.file) && !isHidden ? finisher.manifest(manifest, side) : undefined;
  };
  const isJsonnet = (file: string) => file.endsWith('.jsonnet');
  const loaded = await directoryScope(comparison, {
    ...scope,
    touched: touched.filter((file) => !isJsonnet(file)),
    members: () => [...members.head],
    prepare,
  }).load();

  const sent = touched.filter((file) => counts('head', file));
  const faults = loaded.faults.filter(({ at }) => counts('head', at.file));
  for (const file of builds.head?.reader === 'flux' ? sent : []) {
    const fault = faults.some(({ at }) => at.file === file) ? undefined : notForFlux(workspace.head, file);
    if (fault)
      faults.push({ ...fault, onBase: members.base.has(file) && notForFlux(workspace.base, file) !== undefined });
  }
  const jsonnet = sent.filter(isJsonnet).map((file) => ({ file, reason: 'Jsonnet is not evaluated.' }));
  return { ...loaded, faults: [...faults, ...finisher.faults()], skipped: [...loaded.skipped, ...jsonnet] };
}

function buildOf(target: Target | undefined): DirectoryBuild | undefined {
  return target?.build.tool === 'directory' ? target.build : undefined;
}

/** Flux takes every YAML file under its path for Kubernetes objects. */
function notForFlux({ snapshot }: Files, file: string): SourceFault | undefined {
  if (snapshot.content(file)?.type !== 'file') return undefined;
  const source = snapshot.source(file);
  const { manifests, strays } = recognise(source);
  const unnamed = manifests.find(({ id }) => id.name === '')?.locate(['metadata']);
  const at = source.failure?.overLimit ? undefined : (source.failure?.at ?? strays[0]?.at ?? unnamed);
  const message = `Flux takes every YAML file under its path, and this one ${at === unnamed ? 'holds an object without a name' : 'is not a Kubernetes object'}.`;
  return at && { rule: 'source/build-fails', severity: 'error', at, message };
}
