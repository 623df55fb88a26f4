// Verdicts recorded from the real validators, on model-written manifests and mutations of them.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { agreement } from '../../scripts/differential/server-fields.js';
import { checkObjects, errorsOf } from '../support/run.js';

export const SCORED = ['kubernetes', 'yaml', 'apply-mode', 'crd', 'knative', 'argo-rollouts', 'openshift'];
const RECORDED_AT = { kubernetes: '1.34', knative: '1.23', 'argo-rollouts': '1.9', openshift: '4.22' };

export function readCases(name) {
  const text = gunzipSync(readFileSync(new URL(`cases/${name}.jsonl.gz`, import.meta.url))).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function checkCase({ base, head, head_base64, context, versions, config }) {
  return checkObjects({
    base,
    head: head_base64 ? Buffer.from(head_base64, 'base64') : head,
    context,
    config: JSON.stringify({ versions: { ...RECORDED_AT, ...versions }, ...config }),
  });
}

/** Sorts cases into those that we get wrong, by the way in which we do. */
export async function score(cases) {
  const outcome = { refused: 0, accepted: 0, named: 0, renamed: 0, missed: [], falseAlarms: [], misplaced: [] };
  for (const item of cases) {
    const errors = errorsOf(
      await checkCase(item).catch((error) => Promise.reject(new Error(`${item.id}: ${error.message}`))),
    );
    const describe = (text) => `${item.id}: ${text.replaceAll('\n', ' ')}`;
    outcome[item.verdict === 'accept' ? 'accepted' : 'refused']++;
    if (item.verdict === 'accept') {
      if (errors.length > 0) outcome.falseAlarms.push(describe(`${errors[0].rule} ${errors[0].message}`));
    } else if (errors.length === 0) {
      outcome.missed.push(describe(item.said));
    } else if (item.fields.length > 0) {
      outcome.named++;
      const paths = errors.map(({ path }) => path ?? '');
      const place = agreement(paths, item.fields);
      if (place === 'renamed') outcome.renamed++;
      if (!place) outcome.misplaced.push(describe(`${paths} instead of ${item.fields}`));
    }
  }
  return outcome;
}
