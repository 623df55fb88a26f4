import { afterEach } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { configOf } from '../../src/pipeline.js';
import { findScopes } from '../../src/sources/index.js';
import { checkFiles, comparisonOf, toYaml } from '../support/check.js';
import { Directory } from '../support/repository.js';

/** Runs the gate. Each of `errors` and `warnings` reads `RULE FILE: the line that it points at`. */
export async function gate(setup) {
  const result = await checkFiles(setup);
  const placed = (severity) =>
    result.findings
      .filter((finding) => finding.severity === severity)
      .map(({ rule, file, line, side = 'head' }) => {
        const text = toYaml({ ...setup.both, ...setup[side] }[file] ?? '');
        return `${rule} ${file}: ${text.split('\n')[line - 1]?.trim()}`;
      });
  const reasons = result.skipped.map(({ file, reason }) => `${file}: ${reason}`);
  return { ...result, errors: placed('error'), warnings: placed('warning'), reasons };
}

export async function scopesOf(setup) {
  const comparison = comparisonOf(setup);
  return findScopes(comparison, await configOf(comparison, {}));
}

export const idsOf = async (setup) => (await scopesOf(setup)).map(({ id }) => id).sort();

/** The objects that one scope of these files sends to the cluster. */
export async function sentBy(id, files, config) {
  const scope = (await scopesOf({ head: files, all: true, config })).find((one) => one.id === id);
  const { head, faults, skipped } = await scope.load();
  if (faults.length + skipped.length > 0) throw new Error(JSON.stringify([faults, skipped]));
  return head.touched.map(({ object }) => object);
}

const environment = { ...process.env };
afterEach(() => {
  process.env = { ...environment };
});

/** Makes these shell scripts the only programs on PATH, until the test ends. */
export function onlyPrograms(scripts) {
  const directory = new Directory();
  for (const [name, script] of Object.entries(scripts)) {
    chmodSync(join(directory.write({ [name]: `#!/bin/sh\n${script}\n` }).path, name), 0o755);
  }
  process.env.PATH = directory.path;
}

/** A script that runs the installed program. */
export function real(program) {
  const path = spawnSync('sh', ['-c', `command -v ${program}`], { env: environment, encoding: 'utf8' }).stdout.trim();
  return `exec '${path}' "$@"`;
}

/** Gives a function that lists the command lines of kustomize and helm so far. */
export function recordRuns() {
  const log = new Directory({ runs: '' });
  const recorded = (tool) => `echo "${tool} $*" >> '${log.path}/runs'\n${real(tool)}`;
  onlyPrograms({ kustomize: recorded('kustomize'), helm: recorded('helm'), git: real('git') });
  return () => log.read('runs').split('\n').slice(0, -1);
}
