// Times dist/ on generated repositories: `npm run bench`, or `npm run bench -- core crds` for some suites.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { action, command, emptyNode, library, type Work } from './entries.js';
import { peakMemory, timeAll, type Run } from './measure.js';
import {
  changedSelectors,
  charts,
  createRepository,
  definitions,
  git,
  manifests,
  oneFile,
  overlays,
  type Layout,
} from './repositories.js';

// BENCH_DIR keeps the repositories for another run, or for a profiler.
const scratch = process.env.BENCH_DIR ?? mkdtempSync(join(tmpdir(), 'preapply-bench-'));

async function repository(name: string, layout: Layout): Promise<string> {
  const directory = join(scratch, name);
  if (!existsSync(directory)) await createRepository(directory, layout);
  return directory;
}

const isOnPath = (tool: string) => spawnSync(tool, ['-h']).error === undefined;
const row = (label: string, figure: string, note = '') =>
  console.log(`${label.padEnd(52)}${figure.padStart(22)}  ${note}`);
const atMost = (label: string, value: number, unit: string, target: number) =>
  row(
    label,
    `${value.toFixed(value < 100 ? 2 : 0)} ${unit}`,
    `target ${target}: ${value <= target ? 'met' : 'MISSED'}`,
  );

/** Times runs beside an empty Node process, prints them, and gives each in ms and in such processes. */
function compare<Label extends string>(runs: Record<Label, Run>) {
  const labels = Object.keys(runs) as Label[];
  const [empty = NaN, ...times] = timeAll([emptyNode, ...labels.map((label) => runs[label])]);
  row('empty Node process', `${empty.toFixed(0)} ms`);
  labels.forEach((label, i) =>
    row(label, `${times[i]!.toFixed(0)} ms`, `${(times[i]! / empty).toFixed(1)} empty Node processes`),
  );
  return { empty, ms: Object.fromEntries(labels.map((label, i) => [label, times[i]!])) as Record<Label, number> };
}

function everyEntry(label: string, directory: string, work: Work, status = 0): void {
  const entries = Object.entries({ command, library, Action: action });
  compare(Object.fromEntries(entries.map(([name, entry]) => [`${label}, ${name}`, entry(directory, work, status)])));
}

const SUITES: Record<string, () => Promise<void> | void> = {
  async core() {
    const tree = await repository('10k', manifests(10_000));
    const gates = compare({
      gate: command(tree, 'gate'),
      'gate, library': library(tree, 'gate'),
      'gate, Action': action(tree, 'gate'),
    });
    const audits = compare({
      audit: command(tree, 'audit'),
      'audit, library': library(tree, 'audit'),
      'audit, Action': action(tree, 'audit'),
    });
    atMost('Gate: 20 files among 10,000', gates.ms.gate / gates.empty, 'empty Nodes', 4.6);
    atMost('Audit of 10,000', audits.ms.audit / audits.empty, 'empty Nodes', 23);
    atMost('Audit of 10,000, memory', peakMemory(command(tree, 'audit')), 'MB', 300);
    atMost('Action against command, gate', gates.ms['gate, Action'] / gates.ms.gate, 'times', 2);
    const files = readdirSync('dist', { recursive: true, encoding: 'utf8' }).map((file) =>
      statSync(join('dist', file)),
    );
    atMost('dist/', files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6, 'MB', 15);
  },

  async kubeconform() {
    const schemas = process.env.KUBECONFORM_SCHEMAS;
    if (!schemas || !isOnPath('kubeconform'))
      return console.log('Not run: it needs kubeconform on PATH, and its -schema-location in KUBECONFORM_SCHEMAS.');
    const tree = await repository('10k', manifests(10_000));
    const peer = {
      command: 'kubeconform',
      args: ['-strict', '-summary', '-schema-location', schemas, 'apps'],
      cwd: tree,
    };
    const { ms } = compare({ kubeconform: peer, gate: command(tree, 'gate'), audit: command(tree, 'audit') });
    atMost('Gate against kubeconform', ms.gate / ms.kubeconform, 'of its time', 0.1);
    atMost('Audit against kubeconform', ms.audit / ms.kubeconform, 'of its time', 0.5);
  },

  async scale() {
    const [small, large] = [await repository('10k', manifests(10_000)), await repository('100k', manifests(100_000))];
    const gates = compare({
      'gate among 10,000': command(small, 'gate'),
      'gate among 100,000': command(large, 'gate'),
    }).ms;
    const audits = compare({
      'audit of 10,000': command(small, 'audit'),
      'audit of 100,000': command(large, 'audit'),
    }).ms;
    atMost('Gate among 100,000 against 10,000', gates['gate among 100,000'] / gates['gate among 10,000'], 'times', 4);
    atMost('Audit of 100,000 against 10,000', audits['audit of 100,000'] / audits['audit of 10,000'], 'times', 11);
    atMost('The same, memory', peakMemory(command(large, 'audit')) / peakMemory(command(small, 'audit')), 'times', 3);
  },

  async crds() {
    const [one, many] = [await repository('1-crd', definitions(1)), await repository('500-crds', definitions(500))];
    const { ms } = compare({ '1 CRD': command(one, 'gate'), '500 CRDs': command(many, 'gate') });
    atMost('One custom resource: 500 CRDs against 1', ms['500 CRDs'] / ms['1 CRD'], 'times', 2);
    everyEntry('gate under a CRD of 2 MB', await repository('large-crd', definitions(1, 10_000)), 'gate');
  },

  async renderers() {
    if (!isOnPath('kustomize') || !isOnPath('helm'))
      return console.log('Not run: it needs kustomize and helm on PATH.');
    const [tree, plain] = [await repository('overlays', overlays(500)), await repository('10k', manifests(10_000))];
    const build = { command: 'kustomize', args: ['build', 'overlays/0'], cwd: tree };
    const { ms } = compare({
      'kustomize build': build,
      'plain gate': command(plain, 'gate'),
      'one of 500 overlays': command(tree, 'gate'),
    });
    atMost(
      'One overlay against two builds and the plain gate',
      ms['one of 500 overlays'] / (2 * ms['kustomize build'] + ms['plain gate']),
      'times',
      2,
    );
    everyEntry('gate on one of 100 charts', await repository('charts', charts(100)), 'gate');
    everyEntry('audit of 50 overlays', await repository('50-overlays', overlays(50)), 'audit');
  },

  repository() {
    const source = process.env.BENCH_REPOSITORY;
    if (!source) return console.log('Not run: it needs the path of a clone in BENCH_REPOSITORY.');
    const directory = mkdtempSync(join(scratch, 'clone-'));
    git(scratch, 'clone', '-q', resolve(source), directory);
    // Owners are matched to the repository by the name of its remote.
    git(directory, 'remote', 'set-url', 'origin', git(source, 'remote', 'get-url', 'origin'));
    for (const work of ['gate', 'audit'] as const) {
      const { args } = command(directory, work);
      everyEntry(
        work,
        directory,
        work,
        spawnSync(process.execPath, args, { cwd: directory, stdio: 'ignore' }).status === 1 ? 1 : 0,
      );
    }
  },

  async shapes() {
    everyEntry('gate among 100', await repository('100', manifests(100)), 'gate');
    const flat = await repository(
      'flat',
      manifests(10_000, () => 'apps'),
    );
    everyEntry('gate in one directory of 10,000', flat, 'gate');
    everyEntry('audit of one directory of 10,000', flat, 'audit');
    everyEntry('gate on one file of 5,000 objects', await repository('one-file', oneFile(5000)), 'gate');
    everyEntry('gate with 2,000 findings', await repository('findings', changedSelectors(2000)), 'gate', 1);
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
console.log(`Node ${process.version}, ${availableParallelism()} cores. Medians of whole processes.`);
try {
  for (const name of wanted) {
    const suite = SUITES[name];
    if (!suite) throw new Error(`"${name}" is not one of ${Object.keys(SUITES).join(', ')}`);
    console.log(`\n${name}`);
    await suite();
  }
} finally {
  if (!process.env.BENCH_DIR) rmSync(scratch, { recursive: true, force: true });
}
