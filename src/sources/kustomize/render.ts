import { join, relative, sep } from 'node:path';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { isUnknown, unknown, withoutMarks } from '../../manifest/unknown.js';
import { isRandom, withDifferencesUnknown } from '../helm/unknowns.js';
import { isCiphertext, mapStrings } from '../placeholders.js';
import type { Built, KustomizeBuild } from '../render/build.js';
import { BrokenBuild, NotRendered } from '../render/failure.js';
import type { Files } from '../render/files.js';
import { objectsIn } from '../render/output.js';
import { missing, runTool, withScratch, writeInto } from '../render/tool.js';
import { withEdits } from './edits.js';
import type { Kustomization } from './kustomization.js';
import { Stage } from './stage.js';

const ORIGIN = 'config.kubernetes.io/origin';
const BUILD_ANNOTATIONS = [ORIGIN, 'alpha.config.kubernetes.io/transformations'];
/** Stands in for the mark of an unknown value, a character that Kustomize refuses. */
const UNKNOWN = 'preapply-unknown-';

export function renderKustomize(files: Files, build: KustomizeBuild): Promise<Built[]> {
  const edits = withEdits(build.edits ?? {}, { buildMetadata: ['originAnnotations'] });
  const used = files.kustomizations.of({ directory: build.directory, edits });
  return withScratch(async (scratch) => {
    if (build.flux) refuseWhatFluxLacks(files, used, build.flux.ignore);
    const stage = new Stage(scratch);
    const root = await stage.copy(files, used);
    const directory = join(root, build.directory);
    // Inspection has confined every path to the copy, which is as far as Flux lets a build reach.
    const args = ['--load-restrictor=LoadRestrictionsNone', ...(stage.charts.length > 0 ? ['--enable-helm'] : [])];
    const run = async () => {
      const built = await kustomize([...args, directory], scratch, root);
      return built.map(({ object }) => {
        const file = relative(root, join(directory, takeOrigin(object))).replaceAll(sep, '/');
        return { object, file: files.snapshot.tree.has(file) ? file : undefined };
      });
    };
    return stage.charts.some(isRandom) ? withDifferencesUnknown(await run(), await run()) : run();
  });
}

/** Makes the edits of a HelmRelease's post-renderer. They are patches and images, so they name no files. */
export function postRender(built: readonly Built[], edits: JsonObject): Promise<Built[]> {
  return withScratch(async (scratch) => {
    const resources = built.map(({ object }, index) => {
      writeInto(scratch, `${index}.yaml`, JSON.stringify(mapStrings(object, spelledOut, spelledOut)));
      return `${index}.yaml`;
    });
    const kustomization = { ...edits, resources, buildMetadata: ['originAnnotations'] };
    writeInto(scratch, 'kustomization.yaml', JSON.stringify(kustomization));
    const edited = await kustomize([scratch], scratch, scratch);
    return edited.map(({ object }) => ({
      ...built[parseInt(takeOrigin(object))],
      object: mapStrings(object, markedAgain, markedAgain),
    }));
  });
}

function spelledOut(text: string): string {
  return isUnknown(text) ? UNKNOWN + withoutMarks(text) : text;
}

function markedAgain(text: string): string {
  return text.includes(UNKNOWN) ? unknown(text.replace(UNKNOWN, '')) : text;
}

async function kustomize(args: string[], scratch: string, root: string): Promise<Built[]> {
  const result = await runTool('kustomize', args, scratch);
  if ('output' in result) return objectsIn(result.output);
  const complaint = result.complaint.replaceAll(root + sep, '').replaceAll(scratch, '');
  if (complaint.includes('exec: "helm": executable file not found')) throw missing('helm');
  if (isCiphertext(complaint)) throw new NotRendered('It cannot be built without decrypting one of its files.');
  throw new BrokenBuild(rootCause(complaint), undefined, { quotesTool: true });
}

/** Kustomize wraps an error once for each base on the way, which would make one fault read differently in each overlay. */
function rootCause(complaint: string): string {
  const error = complaint.slice(Math.max(0, complaint.search(/^error: /im))).trim();
  const innermost = error.split(/recursed (?:accumulation of|merging from) path '[^']*': /).at(-1) ?? '';
  return innermost
    .replace(/^(?:error: )?(?:accumulating (?:resources|components): )*(?:accumulation err=')?/i, '')
    .replace(/': must build at directory: .*/s, '')
    .replace(/ with config: `.*?\n`/s, '')
    .replace(/ from \[patch: .*/s, '');
}

/** Removes what `buildMetadata` adds, and gives the path of the object's file from the build's directory. */
function takeOrigin(object: JsonObject): string {
  const { metadata } = object;
  const annotations = new Field(metadata).get('annotations');
  if (!isObject(metadata) || !isObject(annotations.value)) return '';
  const origin = /^(?:path|configuredIn): (.*)$/m.exec(annotations.get(ORIGIN).string)?.[1] ?? '';
  for (const key of BUILD_ANNOTATIONS) delete annotations.value[key];
  if (annotations.empty) delete metadata.annotations;
  return origin;
}

function refuseWhatFluxLacks(files: Files, used: readonly Kustomization[], ignore: string): void {
  const isLeftOut = files.leftOutByFlux(ignore);
  for (const { file, files: inputs, links, charts } of used) {
    const lost = links[0] ?? inputs.find((path) => path !== file && isLeftOut(path));
    if (lost) throw new BrokenBuild(`${file} needs ${lost}, which Flux leaves out of its source.`, { file });
    if (charts[0]) {
      throw new BrokenBuild(`${file} uses helmCharts, which Flux turns off.`, { file, path: charts[0].field.path });
    }
  }
}
