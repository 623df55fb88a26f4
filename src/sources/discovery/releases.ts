// HelmReleases of remote charts. Finding one means rendering the scope that holds it, so few scopes are asked.
import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import { recognise } from '../../manifest/recognise.js';
import { matchTargets, type Match } from './match.js';
import { isSetAside } from './set-aside.js';
import type { Survey } from './survey.js';
import type { Target } from './target.js';

/** These give a release its chart's version, and may lie in any scope. */
const VERSIONED_SOURCES = ['OCIRepository', 'HelmChart'];

export interface Reach {
  /** Every scope but the plain directories, and those of them that the change reaches. */
  all: readonly Match[];
  reached: ReadonlySet<Match>;
  /** The changed files that mention Flux, and the changed plain files. */
  mentions: readonly string[];
  plainFiles: readonly string[];
  isPlain(file: string): boolean;
}

/** Those in the scopes that the change reaches, and those whose source it edits. */
export async function remoteReleases(before: Survey, after: Survey, reach: Reach): Promise<Match[]> {
  const sources = versionedSourcesIn(reach.mentions, after);
  const users = new Set(after.owners.releaseFilesNaming(sources.map(({ id }) => id.name)));
  const holdsUser = ({ head }: Match) =>
    users.size > 0 && head && after.files.inputsOf(head.build).some((file) => users.has(file));
  const matches = reach.all.filter((match) => reach.reached.has(match) || holdsUser(match));
  const plainFiles = [...reach.plainFiles, ...[...users].filter((file) => reach.isPlain(file))];
  const releasesOn = async (side: 'base' | 'head', { layout, owners }: Survey) => {
    const holders = [...matches.flatMap((match) => match[side] ?? []), ...layout.plainTargets(plainFiles)].filter(
      (holder) => !isSetAside(holder),
    );
    return (await Promise.all(holders.map((holder) => owners.remoteReleases(holder)))).flat();
  };
  const [olds, news] = await Promise.all([releasesOn('base', before), releasesOn('head', after)]);
  return matchTargets(
    olds,
    news.map((release) => withChartSources(release, sources)),
  );
}

function withChartSources(release: Target, sources: readonly Manifest[]): Target {
  const name = new Field(release.owner?.object).at('spec.chartRef.name').string;
  return { ...release, chartSources: sources.filter(({ id }) => id.name === name).map(({ file }) => file) };
}

function versionedSourcesIn(files: readonly string[], { files: { snapshot } }: Survey): Manifest[] {
  return files
    .flatMap((file) => recognise(snapshot.source(file)).manifests)
    .filter(({ id }) => VERSIONED_SOURCES.includes(id.kind) && id.name !== '');
}
