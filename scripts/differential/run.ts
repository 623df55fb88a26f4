// Mutates valid manifests, and compares our verdict on each with that of a real kube-apiserver. See docs/accuracy.md.
import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import { groupBy } from '../../src/collections.js';
import type { ApplyMode } from '../../src/config/config.js';
import { Field } from '../../src/manifest/field.js';
import type { JsonObject } from '../../src/manifest/json.js';
import { identify } from '../../src/manifest/manifest.js';
import '../compile-schemas.js';
import { ApiServer } from '../schemas/api-server.js';
import { publishedSchemas, releaseOf, schemaNameOf } from '../schemas/survey.js';
import { Cluster } from './cluster.js';
import { allFields, mutate } from './mutate.js';
import { ourVerdict } from './ours.js';
import { Random } from './random.js';
import { Score } from './score.js';
import { mayBeStored, ownSeeds, seedsIn, setApart } from './seeds.js';
import { Values } from './values.js';

const USAGE = `npm run differential -- [options]

  --seed TEXT     decides every mutation (default: 1)
  --count N       how many mutations (default: 1000)
  --kind A,B      only these kinds
  --apply MODE    only client-side or only server-side
  --seeds DIR     more manifests to mutate; its CRDs are installed
  --misplaced     also print the cases whose finding is not at the field that the server names
  --port N        use the server on this loopback port, with the token in KUBE_TOKEN, and start none

etcd, kube-apiserver and kubectl are taken from PATH.`;
const ROUND = 25;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const { values: options } = parseArgs({
  options: { seed: text, count: text, kind: text, apply: text, seeds: text, port: text, misplaced: flag, help: flag },
});
const { seed: runSeed = '1', count = '1000' } = options;
const modes = (['client-side', 'server-side'] as const).filter((mode) => mode === (options.apply ?? mode));
if (options.help || modes.length === 0 || !(Number(count) > 0)) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}
// Exiting, unlike dying, stops the server too.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGPIPE']) process.once(signal, () => process.exit(2));

const server = options.port
  ? new ApiServer(Number(options.port), process.env.KUBE_TOKEN ?? '')
  : await ApiServer.start();
const release = await releaseOf(server);
const cluster = new Cluster(server);
const everySeed = [...ownSeeds(), ...(options.seeds ? seedsIn(options.seeds) : [])];
const wanted = everySeed.filter((seed) => options.kind?.split(',').includes(identify(seed).kind) ?? true);
await cluster.prepare([...new Set(wanted.flatMap(definitionsOf))]);

const seeds = wanted.filter((seed) => cluster.resourceOf(seed));
if (seeds.length === 0) throw new Error('No seed is of a kind that the server serves.');
const values = new Values();
for (const seed of everySeed) values.learn(allFields(new Field(seed)));
Object.assign(
  values.schemas,
  await publishedSchemas(
    server,
    seeds.map((seed) => seed.apiVersion as string),
  ),
);

const sizes = new Map(seeds.map((seed) => [seed, allFields(new Field(seed)).length]));
const sizeOf = (seed: JsonObject) => sizes.get(seed) ?? 0;
const kinds = [...groupBy(seeds, (seed) => identify(seed).groupKind).values()];
// A server that outlives the run may still hold the names of an earlier one.
const runTag = options.port ? randomBytes(2).toString('hex') : '0000';
const score = new Score(options.misplaced ?? false);
let unusable = 0;

for (let round = 0; score.asked < Number(count); round++) {
  const random = new Random(`${runSeed} ${round}`);
  // A kind with more fields has more rules, and so gets more rounds.
  const seed = random.pickWeighted(
    random.pickWeighted(kinds, (ofKind) => Math.max(...ofKind.map(sizeOf)) ** 0.75),
    sizeOf,
  );
  await playRound(round, seed, random.pick(modes), mayBeStored(seed) && random.chance(0.5), random);
  if (unusable > 20 + round / 2) throw new Error('The server refuses most of the seeds.');
}
await server.stop();
console.log(`\nkube-apiserver ${release}, seed ${runSeed}, ${kinds.length} kinds\n${String(score)}`);
process.exitCode = score.passed ? 0 : 1;

async function playRound(round: number, seed: JsonObject, apply: ApplyMode, update: boolean, random: Random) {
  const original = setApart(seed, cluster.resourceOf(seed)?.namespaced ?? false, `r${runTag}${round}`);
  await cluster.makeRoomFor(original);
  const [refusal] = await cluster.apply([original], update ? apply : 'server-side', !update);
  if (refusal) {
    unusable++;
    return console.error(`Skipped a ${identify(seed).kind} that the server refuses: ${refusal.slice(0, 200)}`);
  }
  if (update) await cluster.settle(original);

  const shape = values.schemas[schemaNameOf(values.schemas, seed.apiVersion as string, identify(seed).kind)];
  const length = Math.min(ROUND, Number(count) - score.asked);
  const mutants = Array.from({ length }, () => mutate(original, shape, values, random));
  const refusals = await cluster.apply(
    mutants.map(({ object }) => object),
    apply,
    true,
  );
  for (const [index, { object: head, steps }] of mutants.entries()) {
    const question = { base: update ? original : undefined, head, context: definitionsOf(seed), apply, release };
    const verdict = await ourVerdict(question);
    // An applier may drop an unknown field in silence. That counts as a refusal, if strict decoding names the field.
    const unknownField = verdict.findings.some(({ rule }) => rule.endsWith('/unknown-field'));
    const strict = !refusals[index] && unknownField ? await cluster.unknownFields(head) : undefined;
    score.add(`${runSeed}-${round}-${index}`, question, steps, refusals[index] ?? strict, verdict);
  }
  if (update) await cluster.delete(original);
}

function definitionsOf(seed: JsonObject): JsonObject[] {
  const { group, kind } = identify(seed);
  const defines = (root: Field) => root.at('spec.group').value === group && root.at('spec.names.kind').value === kind;
  return everySeed
    .filter((other) => other.kind === 'CustomResourceDefinition' && defines(new Field(other)))
    .slice(0, 1);
}
