import { join, posix, sep } from 'node:path';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { holdsUnknown, isUnknown, withoutMarks } from '../../manifest/unknown.js';
import { postRender } from '../kustomize/render.js';
import { isTemplatePath } from '../markers.js';
import { decrypted, isCiphertext, mapStrings } from '../placeholders.js';
import type { Built, HelmBuild, HelmValues } from '../render/build.js';
import { BrokenBuild, NotRendered, type Failure } from '../render/failure.js';
import type { Files } from '../render/files.js';
import { objectsIn } from '../render/output.js';
import { runTool, withScratch, writeInto } from '../render/tool.js';
import { kindsAskedFor, kubeVersionOf } from './capabilities.js';
import { assembleChart, settingsOf, writeChart, type ChartFiles } from './chart-files.js';
import { isRandom, keysDependingOn, templatesOf, withDifferencesUnknown, withKeysUnknown } from './unknowns.js';

const SOURCE_LINE = /^---\n# Source: [^/\n]*\/(.*)\n/m;
/** An unknown value is rendered as each of these in turn. Whatever then differs depends on it. */
const STAND_INS = ['unknown-a', 'unknown-b'] as const;

/** `installed` says that the release exists already, so that the chart sees an upgrade. */
export async function renderHelm(files: Files, build: HelmBuild, installed: boolean): Promise<Built[]> {
  const chart = await assembleChart(files, build.remote ?? build.directory);
  if (build.versionSuffix) addToVersion(chart, build.versionSuffix);
  const values = build.values.map((source) => readable(files, chart, source));
  if (build.withoutDefaults) chart.delete('values.yaml');
  const hasUnknowns = holdsUnknown(values);
  const dependent = keysDependingOn(build.templatesOnly ? ['now'] : ['now', 'lookup'], chart);

  let built = await withScratch(async (scratch) => {
    const directory = join(scratch, 'chart');
    writeChart(directory, chart, files.config, build.skipSchema || hasUnknowns);
    const template = async (standIn: string, upgrade: boolean): Promise<Built[]> => {
      const flags = values.map((source, index) => valuesFlag(files, source, standIn, join(scratch, `values-${index}`)));
      const args = [...releaseFlags(files, build, chart), ...flags, ...(upgrade ? ['--is-upgrade'] : [])];
      const result = await runTool('helm', [...args, '--', withoutMarks(build.release), directory], scratch);
      if ('output' in result) return objectsOf(result.output, chart, dependent);
      // Many charts refuse to upgrade unless `lookup` finds their old passwords.
      if (upgrade) return template(standIn, false);
      throw failureOf(result.complaint.replaceAll(scratch + sep, ''), build, chart, hasUnknowns);
    };
    const upgrade = installed && !build.templatesOnly && mentions(chart, /\.Is(Upgrade|Install)/);
    const first = await template(STAND_INS[0], upgrade);
    return hasUnknowns || isRandom(chart)
      ? withDifferencesUnknown(first, await template(STAND_INS[1], upgrade))
      : first;
  });
  for (const edits of build.postRenderers ?? []) built = await postRender(built, edits);
  return built;
}

function releaseFlags(files: Files, build: HelmBuild, chart: ChartFiles): string[] {
  const kinds = templatesOf(chart).flatMap(([, text]) => kindsAskedFor(text));
  return [
    `--namespace=${!build.namespace || isUnknown(build.namespace) ? 'default' : build.namespace}`,
    `--kube-version=${build.kubeVersion ?? kubeVersionOf(files.config)}`,
    ...[...new Set([...kinds, ...(build.apiVersions ?? [])])].map((version) => `--api-versions=${version}`),
    '--skip-tests',
    ...(build.skipCrds ? [] : ['--include-crds']),
  ];
}

type Readable = Exclude<HelmValues, { inChart: string }>;

/** An encrypted values file is decrypted before Helm sees it. */
function readable({ snapshot }: Files, chart: ChartFiles, source: HelmValues): Readable {
  if ('inChart' in source) {
    const { value } = settingsOf(chart, source.inChart);
    if (!chart.has(source.inChart)) throw new BrokenBuild(`The chart holds no ${source.inChart}.`);
    return { inline: isObject(value) ? value : {} };
  }
  if ('flag' in source || !('file' in source) || !isCiphertext(snapshot.text(source.file))) return source;
  const { value } = snapshot.settings(source.file);
  return isObject(value) ? { inline: decrypted(value) } : source;
}

function valuesFlag({ snapshot }: Files, source: Readable, standIn: string, place: string): string {
  const known = (text: string) => (isUnknown(text) ? standIn : text);
  if ('inline' in source) {
    return `--values=${writeInto(place, 'values.yaml', JSON.stringify(mapStrings(source.inline, known, known)))}`;
  }
  if ('text' in source) return `--values=${writeInto(place, 'values.yaml', source.text)}`;
  if (!('flag' in source))
    return `--values=${writeInto(place, posix.basename(source.file).replace(/[,"]/g, '_'), snapshot.bytes(source.file))}`;
  // After a comma or an equals sign, the rest of a name would be read as a path to any file.
  if (/[,=]/.test(source.name)) throw new NotRendered('The name of a Helm parameter holds a comma or an equals sign.');
  const value = 'file' in source ? writeInto(place, 'value', snapshot.bytes(source.file)) : known(source.value);
  const isList = value.startsWith('{') && value.endsWith('}');
  return `--${source.flag}=${source.name}=${isList ? value : value.replace(/(?<!\\),/g, '\\,')}`;
}

function objectsOf(output: string, chart: ChartFiles, dependent: ReadonlyMap<string, ReadonlySet<string>>): Built[] {
  const [, ...parts] = output.split(SOURCE_LINE);
  const built: Built[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const path = pathInChart(parts[index] ?? '', chart);
    const keys = dependent.get(path);
    for (const one of objectsIn(parts[index + 1] ?? '', chart.get(path)?.origin)) {
      const object = keys?.size ? withKeysUnknown(one.object, keys) : one.object;
      built.push({ ...one, object, installedOnce: !isTemplatePath(path) });
    }
  }
  return built;
}

/** Helm calls a dependency by its alias or name, which need not be its folder's. */
function pathInChart(printed: string, chart: ChartFiles): string {
  if (chart.has(printed) || !printed.startsWith('charts/')) return printed;
  const [, name = '', ...rest] = printed.split('/');
  const matches = [...chart.keys()].filter((path) => path.startsWith('charts/') && path.endsWith(`/${rest.join('/')}`));
  return matches.find((path) => path.includes(name)) ?? matches[0] ?? printed;
}

function failureOf(complaint: string, build: HelmBuild, chart: ChartFiles, hasUnknowns: boolean): Failure {
  const places = [...complaint.matchAll(/[\w.-]+\/((?:charts\/[\w.-]+\/)*templates\/[\w./-]+)(?::(\d+))?/g)];
  const [, printed = '', line] = places.findLast(([, , number]) => number) ?? places.at(-1) ?? [];
  const template = chart.get(pathInChart(printed, chart));
  const isMalformed = complaint.includes('parse error at') || !/template|schema/.test(complaint);
  if (!isMalformed) {
    const asksCluster = build.templatesOnly ? /\.APIVersions/ : /\.APIVersions|\blookup\b/;
    const refuses = complaint.includes('execution error') || complaint.includes('nil pointer');
    if (refuses && asksCluster.test(template?.bytes.toString() ?? '')) {
      return new NotRendered(`The template ${printed} needs answers from a cluster.`);
    }
    if (build.unseenValues) return new NotRendered(`The chart does not render without ${build.unseenValues}.`);
    if (hasUnknowns) return new NotRendered('The chart does not render without values that only the cluster knows.');
  }
  const message = complaint
    .slice(Math.max(0, complaint.indexOf('Error: ')))
    .replace(/^Error: |Use --debug flag.*/g, '')
    .trim();
  const culprit =
    template?.origin === undefined ? undefined : { file: template.origin, line: Number(line) || undefined };
  return new BrokenBuild(message, culprit, { quotesTool: true, lacksInput: !isMalformed });
}

function mentions(chart: ChartFiles, pattern: RegExp): boolean {
  return templatesOf(chart).some(([, text]) => pattern.test(text));
}

function addToVersion(chart: ChartFiles, suffix: string): void {
  const metadata = settingsOf(chart, 'Chart.yaml');
  const version = metadata.get('version').string.split('+')[0];
  if (!version) return;
  const edited: JsonObject = { ...(metadata.value as JsonObject), version: `${version}+${suffix}` };
  chart.set('Chart.yaml', { ...chart.get('Chart.yaml'), bytes: Buffer.from(JSON.stringify(edited)) });
}
