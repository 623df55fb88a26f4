// A large audit is shared between threads. Each takes the next scope when it is free, and keeps its own tally.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { CannotRunError } from '../errors.js';
import type { CheckOptions } from '../options.js';
import { compiledDirectory } from '../schema/compiled.js';
import type { Scope } from '../sources/scope.js';
import type { Tally } from '../verdict/tally.js';
import { AS_WORKER } from './argument.js';

/** V8 compiles each thread's code anew, which costs as much as checking this many files. */
const FILES_A_THREAD = 10_000;
const MOST_THREADS = 4;
/** V8 collects sooner under a lower limit. This one is twice what a file of the largest size needs. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

export interface Assignment {
  options: CheckOptions;
  scopeIds: readonly string[];
  /** How many of the scopes are taken, in memory that all threads share. */
  taken: Int32Array;
}

export type Outcome = { tally: Tally } | { cannotRun: string };

/** Rendered scopes keep the cores busy as they are, with their renderers. */
export function threadsFor(scopes: readonly Scope[]): number {
  if (scopes.some(({ type }) => type !== 'directory')) return 1;
  const files = scopes.reduce((sum, { inputs }) => sum + inputs.length, 0);
  // One core is left to V8's compiler and collector.
  return Math.min(availableParallelism() - 1, MOST_THREADS, scopes.length, Math.ceil(files / FILES_A_THREAD));
}

export function* takeInTurn(scopes: readonly Scope[], taken: Int32Array): Generator<Scope> {
  for (let next; (next = scopes[Atomics.add(taken, 0, 1)]);) yield next;
}

/** Runs `examine` here, and the same in the other threads. */
export async function shareAudit(
  scopes: readonly Scope[],
  options: CheckOptions,
  examine: (scopes: Iterable<Scope>, onScope: () => void) => Promise<Tally>,
): Promise<Tally[]> {
  const { Worker } = await import('node:worker_threads');
  const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const { onProgress, ...plainOptions } = options;
  const workerData: Assignment = { options: plainOptions, scopeIds: scopes.map(({ id }) => id), taken };
  const program = join(compiledDirectory(), '..', 'cli', 'index.js');
  // The flags of the host program, such as --input-type, may not suit a worker.
  const workers = Array.from(
    { length: threadsFor(scopes) - 1 },
    () => new Worker(program, { workerData, argv: [AS_WORKER], execArgv: [], resourceLimits: HEAP }),
  );
  const progress = () => onProgress?.(Math.min(Atomics.load(taken, 0), scopes.length), scopes.length);
  try {
    return await Promise.all([...workers.map(tallyOf), examine(takeInTurn(scopes, taken), progress)]);
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}

async function tallyOf(worker: Worker): Promise<Tally> {
  const [outcome] = (await once(worker, 'message')) as [Outcome];
  if ('cannotRun' in outcome) throw new CannotRunError(outcome.cannotRun);
  return outcome.tally;
}
