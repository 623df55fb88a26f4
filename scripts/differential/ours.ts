import { checkComparison } from '../../src/pipeline.js';
import type { ApplyMode } from '../../src/config/config.js';
import { parseConfig } from '../../src/config/parse.js';
import { memoryTree } from '../../src/git/listed-tree.js';
import type { Content } from '../../src/git/tree.js';
import type { JsonObject } from '../../src/manifest/json.js';
import type { CheckResult } from '../../src/verdict/result.js';

export interface Question {
  base: JsonObject | undefined;
  head: JsonObject;
  /** The CRD of a custom resource. */
  context: JsonObject[];
  apply: ApplyMode;
  release: string;
}

const FILE = 'app/manifest.yaml';

/** The whole pipeline, on a repository that exists only in memory. */
export async function ourVerdict({ base, head, context, apply, release }: Question): Promise<CheckResult> {
  const file = (object: JsonObject): Content => ({ type: 'file', bytes: Buffer.from(JSON.stringify(object, null, 1)) });
  const shared = context.map((object, index): [string, Content] => [`app/context-${index}.yaml`, file(object)]);
  const tree = (object: JsonObject | undefined) =>
    memoryTree(new Map(object ? [...shared, [FILE, file(object)]] : shared));
  const trees = { base: tree(base), head: tree(head) };
  const config = await parseConfig(
    '.preapply.yaml',
    JSON.stringify({ apply, versions: { kubernetes: release } }),
    trees.head,
  );
  return checkComparison(
    { root: '/', audit: false, changed: new Map([[FILE, base ? 'modified' : 'added']]), ...trees },
    config,
  );
}
