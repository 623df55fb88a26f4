import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { LIMITS } from '../../../manifest/limits.js';
import { LocationError } from './location-error.js';

const TIMEOUT_SECONDS = 10;
const FRESH_FOR_MS = 24 * 60 * 60 * 1000;
/** Before each further attempt. */
const PAUSES_MS = [200, 800];

/** A failure that another attempt may not meet. */
class PassingError extends LocationError {}

/** Undefined where the server says that there is no such file. `isSound` keeps an error page out of the cache. */
export async function download(url: string, isSound: (bytes: Buffer) => boolean): Promise<Buffer | undefined> {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const file = join(cache, 'preapply', 'schemas', createHash('sha256').update(url).digest('hex'));
  const cached = await stat(file).catch(() => undefined);
  if (cached && Date.now() - cached.mtimeMs < FRESH_FOR_MS) return readFile(file);
  const bytes = await persist(url);
  if (bytes && !isSound(bytes)) throw new LocationError('it holds no schema');
  // A cache that cannot be written costs only time.
  if (bytes) await store(file, bytes).catch(() => undefined);
  return bytes;
}

async function persist(url: string): Promise<Buffer | undefined> {
  for (const pause of PAUSES_MS) {
    try {
      return await request(url);
    } catch (error) {
      if (!(error instanceof PassingError)) throw error;
      await setTimeout(pause);
    }
  }
  return request(url);
}

async function request(url: string): Promise<Buffer | undefined> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    const response = await fetch(url, { signal });
    if (response.ok) return await bodyOf(response);
    await response.body?.cancel();
    const { status } = response;
    if (status === 404) return undefined;
    const reason = `the server answers with status ${status}`;
    throw status === 429 || status >= 500 ? new PassingError(reason) : new LocationError(reason);
  } catch (error) {
    if (error instanceof LocationError) throw error;
    if (signal.aborted) throw new LocationError(`it takes over ${TIMEOUT_SECONDS} seconds`);
    const { name, cause } = error as Error & { cause?: { code?: string } };
    throw new PassingError(`the connection fails (${cause?.code ?? name})`);
  }
}

async function bodyOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw new LocationError(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Another run may be reading the cache. */
async function store(file: string, bytes: Buffer): Promise<void> {
  const partial = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, file);
}
