import semver from 'semver';
import type { Config } from '../../config/config.js';
import { Field } from '../../manifest/field.js';
import { SourceFile } from '../../manifest/source-file.js';
import { isTemplatePath } from '../markers.js';
import type { RemoteChart } from '../render/build.js';
import { BrokenBuild, NotRendered } from '../render/failure.js';
import type { Files } from '../render/files.js';
import { writeInto } from '../render/tool.js';
import { withoutRemovedVersions } from './capabilities.js';

/** A chart with all its dependencies unpacked, by path. `origin` is the file of the repository, if there is one. */
export type ChartFiles = Map<string, { bytes: Buffer; origin?: string }>;

const DEEPEST = 10;
const PACKED_DEPENDENCY = /(^|\/)charts\/[^/]+\.tgz$/;

/** Does the work of `helm dependency build`, which would contact any host. */
export async function assembleChart(files: Files, chart: string | RemoteChart, depth = 0): Promise<ChartFiles> {
  if (depth > DEEPEST) throw new BrokenBuild('The chart depends on itself.');
  if (typeof chart !== 'string') {
    const { fetchChart } = await import('../remote/charts.js');
    return unpacked(await fetchChart(chart, files.config), depth);
  }
  const local = files.chartAt(chart);
  if (!local.members.has('Chart.yaml')) throw new BrokenBuild(`${chart || 'The root'} holds no Chart.yaml.`);
  files.snapshot.preload([...local.members.values()]);
  const own = [...local.members].map(
    ([name, origin]) => [name, { bytes: files.snapshot.bytes(origin), origin }] as const,
  );
  const assembled = await withDependenciesUnpacked(new Map(own), depth);

  const vendored = [...assembled.keys()].filter((path) => /^charts\/[^/]+\/Chart\.yaml$/.test(path));
  const present = new Set(vendored.map((path) => settingsOf(assembled, path).get('name').string));
  const listed = (...paths: string[]) => paths.flatMap((path) => settingsOf(assembled, path).get('dependencies').items);
  for (const dependency of listed('Chart.yaml', 'requirements.yaml')) {
    const name = dependency.get('name').string;
    if (present.has(name)) continue;
    present.add(name);
    const source = local.placeOf(dependency) ?? remoteOf(dependency, listed('Chart.lock', 'requirements.lock'));
    if (source === undefined) continue;
    const folder = `charts/${encodeURIComponent(name)}`;
    for (const [path, file] of await assembleChart(files, source, depth + 1)) assembled.set(`${folder}/${path}`, file);
  }
  return assembled;
}

export function settingsOf(chart: ChartFiles, path: string): Field {
  const file = chart.get(path);
  return new Field(file && new SourceFile(path, file.bytes).documents[0]?.value);
}

export function writeChart(directory: string, chart: ChartFiles, config: Config, skipSchema = false): void {
  for (const [path, { bytes }] of chart) {
    if (path.endsWith('values.schema.json') && (skipSchema || !isSelfContained(bytes))) continue;
    writeInto(directory, path, isTemplatePath(path) ? withoutRemovedVersions(bytes, config) : bytes);
  }
}

/** Gives nothing where Helm itself will say that the dependency is missing. */
function remoteOf(dependency: Field, locks: readonly Field[]): RemoteChart | undefined {
  const [name, repository] = [dependency.get('name').string, dependency.get('repository').string];
  if (repository === '' || repository.startsWith('file://')) return undefined;
  if (!repository.includes('://')) throw new NotRendered(`The dependency ${name} names its repository by an alias.`);
  const range = dependency.get('version').string || String(dependency.get('version').number ?? '');
  const locked = locks.find((lock) => lock.get('name').string === name)?.get('version').string;
  return { repository, name, version: locked && semver.satisfies(locked, range) ? locked : range };
}

async function unpacked(archive: Buffer, depth: number): Promise<ChartFiles> {
  const { unpack } = await import('./archive.js');
  if (depth > DEEPEST) throw new NotRendered('The dependencies of the chart are nested too deeply.');
  return withDependenciesUnpacked(new Map([...unpack(archive)].map(([path, bytes]) => [path, { bytes }])), depth);
}

/** Packed charts are opened so that their schemas and templates can be inspected like any other. */
async function withDependenciesUnpacked(chart: ChartFiles, depth: number): Promise<ChartFiles> {
  for (const [path, { bytes }] of [...chart].filter(([name]) => PACKED_DEPENDENCY.test(name))) {
    chart.delete(path);
    for (const [inner, file] of await unpacked(bytes, depth + 1)) chart.set(`${path.slice(0, -4)}/${inner}`, file);
  }
  return chart;
}

/** Helm fetches the URLs and reads the files that a values schema refers to. */
function isSelfContained(schema: Buffer): boolean {
  let refersOutside = false;
  const inspect = (key: string, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (/^\$(ref|dynamicRef|recursiveRef)$/.test(key)) refersOutside ||= !value.startsWith('#');
    if (key === '$schema')
      refersOutside ||= !/^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/20(19-09|20-12)\/)?schema#?$/.test(
        value,
      );
    return value;
  };
  try {
    JSON.parse(schema.toString(), inspect);
  } catch {
    return false;
  }
  return !refersOutside;
}
