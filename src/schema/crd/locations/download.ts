import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../../manifest/limits.js';

const TIMEOUT_SECONDS = 10;
const FRESH_FOR = 24 * 60 * 60 * 1000;

/** A location that did not say whether it has a schema. The message completes "… could not be read: ". */
export class LocationError extends Error {}

export class Downloads {
  /** A host that does not answer is waited for only once. */
  private readonly silent = new Map<string, LocationError>();

  /** Undefined where the server says that there is no such file. `isSound` keeps an error page out of the cache. */
  async get(url: string, isSound: (bytes: Buffer) => boolean): Promise<Buffer | undefined> {
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
    const file = join(cache, 'preapply', 'schemas', createHash('sha256').update(url).digest('hex'));
    const cached = await stat(file).catch(() => undefined);
    if (cached && Date.now() - cached.mtimeMs < FRESH_FOR) return readFile(file);
    const bytes = await this.request(url);
    if (bytes && !isSound(bytes)) throw new LocationError('it holds no schema');
    // A cache that cannot be written costs only time.
    if (bytes) await store(file, bytes).catch(() => undefined);
    return bytes;
  }

  private async request(url: string): Promise<Buffer | undefined> {
    const { origin } = new URL(url);
    const known = this.silent.get(origin);
    if (known) throw known;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) });
      if (response.ok) return await bodyOf(response);
      await response.body?.cancel();
      if (response.status === 404) return undefined;
      throw new LocationError(`the server answers with status ${response.status}`);
    } catch (error) {
      if (error instanceof LocationError) throw error;
      const { name, cause } = error as Error & { cause?: { code?: string } };
      const reason =
        name === 'TimeoutError'
          ? `it takes over ${TIMEOUT_SECONDS} seconds`
          : `the connection fails (${cause?.code ?? name})`;
      const failure = new LocationError(reason);
      this.silent.set(origin, failure);
      throw failure;
    }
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
