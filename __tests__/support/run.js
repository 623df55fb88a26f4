// Runs the whole pipeline on files held in memory.
import { tmpdir } from 'node:os';
import { dump } from 'js-yaml';
import { checkComparison, configOf } from '../../src/pipeline.js';
import { memoryTree } from '../../src/git/listed-tree.js';

/** Text and bytes stay as they are. An object, or a list of them, becomes YAML. */
export function toYaml(content) {
  if (typeof content === 'string' || Buffer.isBuffer(content)) return content;
  if (Array.isArray(content)) return content.map(toYaml).join('---\n');
  return dump(JSON.parse(JSON.stringify(content)), { lineWidth: -1 });
}

function contentsOf(files) {
  const present = Object.entries(files).filter(([, content]) => content !== undefined && content !== null);
  return new Map(
    present.map(([path, content]) => [
      path,
      typeof content.link === 'string'
        ? { type: 'link', target: content.link }
        : { type: 'file', bytes: Buffer.from(toYaml(content)) },
    ]),
  );
}

/** `base` and `head` map paths to text, objects or `{ link }`. `both` is on both sides. Other keys are check's options. */
export function comparisonOf({ base = {}, head = {}, both = {}, config, all = false, root = tmpdir() }) {
  const shared = { ...both, ...(config && { '.preapply.yaml': config }) };
  const [before, after] = [contentsOf(all ? {} : { ...shared, ...base }), contentsOf({ ...shared, ...head })];
  const changed = new Map();
  for (const path of all ? [] : new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [before.get(path), after.get(path)];
    if (!old || !now) changed.set(path, old ? 'deleted' : 'added');
    else if (old.target !== now.target || (old.bytes && !old.bytes.equals(now.bytes))) changed.set(path, 'modified');
  }
  return { root, audit: all, changed, base: memoryTree(before), head: memoryTree(after) };
}

export async function checkFiles(setup) {
  const { base, head, both, config, ...options } = setup;
  const comparison = comparisonOf({ base, head, both, config, all: options.all });
  const result = await checkComparison(comparison, await configOf(comparison, options), options);
  const crash = result.skipped.find(({ reason }) => reason.startsWith('preapply failed'));
  if (crash) throw new Error(`${crash.resource}: ${crash.reason}`);
  return result;
}

/** One file, app/manifest.yaml, before and after, beside an unchanged app/context.yaml. */
export function checkObjects({ base, head, context, files, ...rest }) {
  const both = { ...files, 'app/context.yaml': context };
  return checkFiles({ base: { 'app/manifest.yaml': base }, head: { 'app/manifest.yaml': head }, both, ...rest });
}

export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
