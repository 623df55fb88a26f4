import { globMatcher } from '../../formats/glob.js';
import type { Field } from '../../manifest/field.js';
import { isObject } from '../../manifest/json.js';
import { SourceFile } from '../../manifest/source-file.js';
import { isUnknown, mentionsUnknown, unknown, withoutMarks } from '../../manifest/unknown.js';
import type { Surroundings } from '../discovery/target.js';
import type { HelmBuild, HelmValues } from '../render/build.js';
import { within } from '../render/snapshot.js';
import { placeOf } from './place.js';

type Settings = Omit<HelmBuild, 'tool' | 'directory'>;

/** Reads an Application's `helm` block. `directory` is unset for a remote chart. A string says why it cannot be done. */
export function helmSettings(
  options: Field,
  application: Field,
  directory: string | undefined,
  around: Surroundings,
): Settings | string {
  const values: HelmValues[] = [];
  const optional = options.get('ignoreMissingValueFiles').isTrue;
  for (const item of options.get('valueFiles').items) {
    const files = valueFiles(expanded(item.string, application), application, directory, around);
    if (!files) return 'takes values from a file that is not in this repository';
    values.push(...files.filter((one) => !optional || !('file' in one) || around.files.snapshot.tree.has(one.file)));
  }
  const text = options.get('values').string;
  const parsed = new SourceFile('', text);
  const inline = options.get('valuesObject').value ?? parsed.documents[0]?.value;
  if (isObject(inline)) values.push({ inline });
  else if (isUnknown(text)) return 'has Helm values that git does not hold';
  else if (parsed.failure) values.push({ text });

  for (const parameter of options.get('parameters').items) {
    const flag = parameter.get('forceString').isTrue ? 'set-string' : 'set';
    values.push({
      flag,
      name: parameter.get('name').string,
      value: expanded(parameter.get('value').string, application),
    });
  }
  for (const parameter of options.get('fileParameters').items) {
    const [source] = valueFiles(parameter.get('path').string, application, directory, around) ?? [];
    if (!source || !('file' in source)) return 'takes a parameter from a file that is not in this repository';
    values.push({ flag: 'set-file', name: parameter.get('name').string, file: source.file });
  }
  const release = options.get('releaseName').string || application.at('metadata.name').string;
  return {
    release: isUnknown(release) ? 'release' : release,
    values,
    templatesOnly: true,
    skipCrds: options.get('skipCrds').isTrue,
    skipSchema: options.get('skipSchemaValidation').isTrue,
    kubeVersion: options.get('kubeVersion').string || undefined,
    apiVersions: options.get('apiVersions').items.map((item) => item.string),
  };
}

function valueFiles(
  text: string,
  application: Field,
  directory: string | undefined,
  around: Surroundings,
): HelmValues[] | undefined {
  if (isUnknown(text) || text.includes('://')) return undefined;
  const [, ref, rest = ''] = /^\$([^/]+)\/(.*)$/.exec(text) ?? [];
  if (ref === undefined && directory === undefined) return [{ inChart: within('', text) ?? text }];
  const lender = application.at('spec.sources').items.find((source) => source.get('ref').string === ref);
  const own = () => (text.startsWith('/') ? within('', text.slice(1)) : within(directory ?? '', text));
  const file = ref === undefined ? own() : lender && placeOf(lender, rest, around);
  if (file === undefined) return undefined;
  if (!/[*?[]/.test(file)) return [{ file }];
  const matches = around.files.snapshot.tree.files().filter(globMatcher(file, { braces: true }));
  return (matches.length > 0 ? matches : [file]).map((match) => ({ file: match }));
}

/** Fills in Argo CD's build environment. The commit and the like are unknown. */
function expanded(text: string, application: Field): string {
  const known = new Map([
    ['ARGOCD_APP_NAME', application.at('metadata.name').string],
    ['ARGOCD_APP_NAMESPACE', application.at('spec.destination.namespace').string],
    ['ARGOCD_APP_PROJECT_NAME', application.at('spec.project').string],
  ]);
  const result = text.replace(
    /\$\{?((?:ARGOCD|KUBE)_\w+)\}?/g,
    (whole, name: string) => known.get(name) ?? unknown(whole),
  );
  return mentionsUnknown(result) ? unknown(withoutMarks(result)) : result;
}
