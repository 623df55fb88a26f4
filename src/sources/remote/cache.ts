import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Config } from '../../config/config.js';

/** By the configuration, as each run has its own. */
const runs = new WeakMap<Config, Map<string, Promise<unknown>>>();

/** Both sides of a change get one answer, even from an address whose content moves. */
export function oncePerRun<T>(config: Config, key: string, get: () => Promise<T>): Promise<T> {
  const answers = runs.get(config) ?? new Map<string, Promise<unknown>>();
  runs.set(config, answers);
  if (!answers.has(key)) answers.set(key, get());
  return answers.get(key) as Promise<T>;
}

export function cachePath(key: string): string {
  const home = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return join(home, 'preapply', createHash('sha256').update(key).digest('hex').slice(0, 32));
}

/** For content that never changes under its key. A cache that cannot be written only costs time. */
export async function keptOnDisk(key: string, get: () => Promise<Buffer>): Promise<Buffer> {
  const file = cachePath(key);
  const kept = await readFile(file).catch(() => undefined);
  if (kept) return kept;
  const bytes = await get();
  const partial = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeFile(partial, bytes))
    .then(() => rename(partial, file))
    .catch(() => undefined);
  return bytes;
}
