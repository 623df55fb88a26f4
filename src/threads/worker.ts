// What a worker thread does. It finds the scopes again, since they cannot cross from the main one.
import { parentPort, workerData } from 'node:worker_threads';
import { CannotRunError } from '../errors.js';
import { compare } from '../git/compare.js';
import { configOf, prepare } from '../pipeline.js';
import { takeInTurn, type Assignment, type Outcome } from './pool.js';

async function work({ options, scopeIds, taken }: Assignment): Promise<Outcome> {
  try {
    const comparison = await compare(options);
    const { scopes, examine } = await prepare(comparison, await configOf(comparison, options), options);
    if (scopes.map(({ id }) => id).join('\0') !== scopeIds.join('\0'))
      throw new CannotRunError('Files were added or removed during the audit; run it again.');
    return { tally: await examine(takeInTurn(scopes, taken)) };
  } catch (error) {
    if (error instanceof CannotRunError) return { cannotRun: error.message };
    throw error;
  }
}

parentPort?.postMessage(await work(workerData as Assignment));
