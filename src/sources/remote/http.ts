import type { Config } from '../../config/config.js';
import { NotRendered } from '../render/failure.js';

const TIME_LIMIT_SECONDS = 60;
const LARGEST_MB = 64;
const MOST_REDIRECTS = 5;

/** Every connection is cleared here first. A host is allowed by its exact name, with its port if it has one. */
export function allowed(address: string, { remoteHosts }: Config): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw new NotRendered('It has a remote input that is not reached by HTTP.');
  if (!remoteHosts.some((host) => host.toLowerCase() === url.host)) {
    throw new NotRendered(
      `It needs ${url.host}, which is not contacted unless .preapply.yaml has the line: remote-hosts: ["${url.host}"]`,
    );
  }
  url.username = url.password = '';
  return url;
}

/** Follows redirects itself, as each may lead to another host. */
export async function request(
  address: string,
  config: Config,
  headers: Record<string, string> = {},
): Promise<Response> {
  let url = allowed(address, config);
  const { origin } = url;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const options = {
      redirect: 'manual',
      signal: AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000),
      headers: url.origin === origin ? headers : {},
    } as const;
    const response = await fetch(url, options).catch(() => undefined);
    if (!response) throw new NotRendered(`${url.host} could not be reached.`);
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return response;
    await response.body?.cancel();
    url = allowed(resolved(location, url.href), config);
  }
  throw new NotRendered(`${url.host} redirects too often.`);
}

export async function download(address: string, config: Config, headers?: Record<string, string>): Promise<Buffer> {
  return bodyOf(await request(address, config, headers));
}

export async function bodyOf(response: Response): Promise<Buffer> {
  const { host, pathname } = new URL(response.url);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      if ((size += chunk.length) > LARGEST_MB * 2 ** 20) break;
    }
  } catch {
    throw new NotRendered(`The download of ${pathname} from ${host} broke off.`);
  }
  if (!response.ok) throw new NotRendered(`${host} answers ${response.status} for ${pathname}.`);
  if (size > LARGEST_MB * 2 ** 20) throw new NotRendered(`${pathname} on ${host} is larger than ${LARGEST_MB} MB.`);
  return Buffer.concat(chunks);
}

export function resolved(reference: string, base: string): string {
  return URL.canParse(reference, base) ? new URL(reference, base).href : reference;
}
