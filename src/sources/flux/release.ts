import { createHash } from 'node:crypto';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { SourceFile } from '../../manifest/source-file.js';
import { isUnknown, unknown, withoutMarks } from '../../manifest/unknown.js';
import type { Policy } from '../delivery/policy.js';
import { noBuild, qualifiedName, type Surroundings, type Target } from '../discovery/target.js';
import { picked } from '../kustomize/edits.js';
import { mapStrings } from '../placeholders.js';
import type { Build, Built, HelmBuild, HelmValues, RemoteChart } from '../render/build.js';
import { within } from '../render/snapshot.js';
import { placeInSource, sourceIdentity, sourceOf } from './source.js';

const LONGEST_RELEASE = 53;
/** Stands for the commit, which would otherwise make every change look like a new version. */
const ANY_COMMIT = '0'.repeat(12);

export function isLocalRelease({ object }: Built): boolean {
  return new Field(object).at('spec.chart.spec.sourceRef.kind').string === 'GitRepository';
}

export function helmRelease(owner: Built, around: Surroundings): Target[] {
  const root = new Field(owner.object);
  const name = qualifiedName(root);
  const title = `HelmRelease ${name}`;
  const build = buildOf(root, title, around);
  return [
    {
      name: `flux-helm:${name}`,
      why: `the chart of ${title}`,
      build,
      policy: policyOf(root.get('spec'), build),
      owner: {
        ...owner,
        pathField: ['spec', 'chart', 'spec', 'chart'],
        source: sourceIdentity(root.at('spec.chart.spec.sourceRef'), around),
      },
      cluster: root.at('spec.kubeConfig.secretRef.name').string,
    },
  ];
}

/** A release keeps the method that it was installed with, so the mode is known only where it is set. */
function policyOf(spec: Field, build: Build): Policy {
  const serverSide = spec.at('upgrade.serverSideApply').string;
  const otherwise = spec.at('upgrade.force').isTrue ? 'replace' : 'client-side';
  const chart = build.tool === 'helm' && spec.at('upgrade.chartNameChangeStrategy').string !== 'InPlaceUpdate';
  const storage = spec.get('storageNamespace').string || spec.root.at('metadata.namespace').string;
  return {
    applier: 'flux-helm',
    mode: serverSide === 'enabled' ? 'server-side' : serverSide === 'disabled' ? otherwise : undefined,
    installation: build.tool === 'helm' ? [build.release, build.namespace, storage].join(' ') : undefined,
    reinstallsRenamedChart: chart,
    leavesCrds: spec.at('upgrade.crds').string !== 'CreateReplace',
  };
}

function buildOf(root: Field, title: string, around: Surroundings): Build {
  const spec = root.get('spec');
  const chart = chartOf(spec, around);
  if (!chart) return noBuild(`The chart of ${title} comes from a source that cannot be read from here.`, spec);
  const postRenderers = spec.get('postRenderers').items.map((item) => postRendererEdits(item.get('kustomize')));
  const given = valuesOf(spec, around);
  return {
    tool: 'helm',
    ...chart,
    ...given,
    values: [...chart.values, ...given.values],
    release: releaseName(root),
    namespace: spec.get('targetNamespace').string || root.at('metadata.namespace').string || undefined,
    postRenderers: postRenderers.map((edits) => mapStrings(edits, withoutMarks)),
    variables: JSON.stringify(postRenderers).includes('${') ? 'unknown' : undefined,
    skipSchema: ['install', 'upgrade'].some((action) => spec.get(action).get('disableSchemaValidation').isTrue),
    skipCrds: spec.at('install.crds').string === 'Skip',
    commonMetadata: spec.get('commonMetadata').empty
      ? undefined
      : picked(spec.get('commonMetadata'), ['labels', 'annotations']),
  };
}

/** Flux's patches are always inline. Kustomize would also take a `path`, and fetch it if it were a URL. */
function postRendererEdits(settings: Field): JsonObject {
  const patches = settings.get('patches').items.map((patch) => picked(patch, ['patch', 'target']));
  return { ...picked(settings, ['images']), patches };
}

type Chart = Pick<HelmBuild, 'directory' | 'remote' | 'values' | 'withoutDefaults' | 'versionSuffix'>;

function chartOf(spec: Field, around: Surroundings): Chart | undefined {
  const reference = spec.get('chartRef');
  const referred = reference.present ? sourceOf(reference, around).get('spec') : spec.at('chart.spec');
  if ((reference.present ? reference : spec.get('chart')).get('kind').string === 'OCIRepository') {
    const [url, ref] = [referred.get('url').string, referred.get('ref')];
    const version = ref.get('digest').string || ref.get('semver').string || ref.get('tag').string || 'latest';
    const slash = url.lastIndexOf('/');
    return remote({ repository: url.slice(0, slash), name: url.slice(slash + 1), version }, []);
  }
  const [source, name] = [referred.get('sourceRef'), referred.get('chart').string];
  const listed = [referred.get('valuesFile'), ...referred.get('valuesFiles').items].map((item) => item.string);
  const valuesFiles = listed.filter((path) => path !== '').map((path) => within('', path) ?? path);
  if (source.get('kind').string === 'HelmRepository') {
    const repository = sourceOf(source, around).at('spec.url').string;
    const { value = '' } = referred.get('version');
    return remote({ repository, name, version: typeof value === 'object' ? '' : String(value) }, valuesFiles);
  }
  const directory = name.endsWith('.tgz') ? undefined : placeInSource(source, name, around);
  if (directory === undefined) return undefined;
  const { tree } = around.files.snapshot;
  const files = valuesFiles.filter((file) => tree.has(file) || !referred.get('ignoreMissingValuesFiles').isTrue);
  return {
    directory,
    values: files.map((file) => ({ file })),
    withoutDefaults: files.length > 0,
    versionSuffix: referred.get('reconcileStrategy').string === 'Revision' ? ANY_COMMIT : undefined,
  };
}

function remote(chart: RemoteChart, valuesFiles: readonly string[]): Chart | undefined {
  if (chart.repository === '' || Object.values(chart).some(isUnknown)) return undefined;
  const values = valuesFiles.map((inChart) => ({ inChart }));
  return { directory: '', remote: chart, values, withoutDefaults: values.length > 0 };
}

/** A Secret's values are never used, even where git holds them, as a finding could then show one. */
function valuesOf(spec: Field, around: Surroundings): Pick<HelmBuild, 'values' | 'unseenValues'> {
  const [whole, single]: [HelmValues[], HelmValues[]] = [[], []];
  let unseenValues: string | undefined;
  for (const reference of spec.get('valuesFrom').items) {
    const [kind, name] = [reference.get('kind').string, reference.get('name').string];
    const source =
      kind === 'ConfigMap' ? around.find(kind, name, spec.root.at('metadata.namespace').string) : undefined;
    const text = source?.get('data').get(reference.get('valuesKey').string || 'values.yaml').string ?? unknown(name);
    const path = reference.get('targetPath').string;
    const inline = path || isUnknown(text) ? undefined : (new SourceFile('', text).documents[0]?.value ?? {});
    if (path) single.push({ flag: 'set', name: path, value: text });
    else if (isObject(inline)) whole.push({ inline });
    else unseenValues = `the values in ${kind} ${withoutMarks(name)}`;
  }
  const own = spec.get('values').value;
  return { values: [...whole, ...(isObject(own) ? [{ inline: own }] : []), ...single], unseenValues };
}

function releaseName(root: Field): string {
  const parts = [root.at('spec.targetNamespace').string, root.at('metadata.name').string];
  const written = root.at('spec.releaseName').string || parts.filter((part) => part !== '').join('-');
  const name = withoutMarks(written).replace(/\$\{[^}]*\}/g, 'x');
  if (name.length <= LONGEST_RELEASE) return name;
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
}
