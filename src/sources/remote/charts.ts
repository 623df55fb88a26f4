import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import semver from 'semver';
import type { Config } from '../../config/config.js';
import { Field } from '../../manifest/field.js';
import type { Json } from '../../manifest/json.js';
import type { RemoteChart } from '../render/build.js';
import { NotRendered } from '../render/failure.js';
import { keptOnDisk, oncePerRun } from './cache.js';
import { allowed, bodyOf, download, request, resolved } from './http.js';

const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const LOOPBACK = /^oci:\/\/(localhost|127\.0\.0\.1)[:/]/;

/** The packed chart. An exact version is taken never to change, and is kept on disk. */
export function fetchChart(chart: RemoteChart, config: Config): Promise<Buffer> {
  const { repository, name, version } = chart;
  const address = repository.replace(/^oci:/, LOOPBACK.test(repository) ? 'http:' : 'https:').replace(/\/?$/, '/');
  const url = allowed(address, config);
  const key = `chart ${url.href} ${name} ${version}`;
  const get = () => (repository.startsWith('oci:') ? fromRegistry(url, chart, config) : fromIndex(url, chart, config));
  const isExact = semver.valid(version) !== null || version.startsWith('sha256:');
  return oncePerRun(config, key, () => (isExact ? keptOnDisk(key, get) : get()));
}

async function fromIndex(url: URL, chart: RemoteChart, config: Config): Promise<Buffer> {
  const index = await oncePerRun(config, `index ${url.href}`, async () =>
    parsed(await download(resolved('index.yaml', url.href), config), url),
  );
  const entries = index.get('entries').get(chart.name).items;
  const version = choose(
    chart,
    entries.map((entry) => entry.get('version').string),
  );
  const entry = entries.find((one) => one.get('version').string === version);
  return download(resolved(entry?.at(['urls', 0]).string ?? '', url.href), config);
}

async function fromRegistry(url: URL, chart: RemoteChart, config: Config): Promise<Buffer> {
  const host = url.host === 'docker.io' ? 'https://registry-1.docker.io' : url.origin;
  const headers: Record<string, string> = { accept: MANIFEST_TYPE };
  const get = async (path: string) => {
    const address = `${host}/v2${url.pathname}${chart.name}/${path}`;
    const response = await request(address, config, headers);
    const challenge = response.status === 401 && response.headers.get('www-authenticate');
    if (!challenge) return bodyOf(response);
    await response.body?.cancel();
    headers.authorization = `Bearer ${await anonymousToken(challenge, url, config)}`;
    return download(address, config, headers);
  };
  const isRange = semver.valid(chart.version) === null && semver.validRange(chart.version) !== null;
  // A tag cannot hold a plus sign, so Helm writes an underscore.
  const tags = isRange
    ? parsed(await get('tags/list'), url)
        .get('tags')
        .items.map((tag) => tag.string.replace('_', '+'))
    : [];
  const reference = (isRange ? choose(chart, tags) : chart.version).replace('+', '_');
  const layers = parsed(await get(`manifests/${reference}`), url).get('layers').items;
  const layer = layers.find((one) => one.get('mediaType').string.includes('chart.content')) ?? layers[0];
  return get(`blobs/${layer?.get('digest').string}`);
}

async function anonymousToken(challenge: string, url: URL, config: Config): Promise<string> {
  const { realm = '', ...query } = Object.fromEntries(
    [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, key = '', value = '']) => [key, value]),
  );
  if (realm === '') throw new NotRendered(`${url.host} asks for credentials, and none are ever sent.`);
  const answer = parsed(await download(`${realm}?${new URLSearchParams(query).toString()}`, config), url);
  return encodeURI(answer.get('token').string || answer.get('access_token').string);
}

function choose({ name, version }: RemoteChart, offered: readonly string[]): string {
  const chosen = offered.includes(version)
    ? version
    : semver.maxSatisfying(offered, version.replaceAll(',', ' ') || '*');
  if (!chosen)
    throw new NotRendered(`The repository of the chart ${name} offers no version ${JSON.stringify(version)}.`);
  return chosen;
}

/** An index is no manifest: it can be far larger than one may be, and a version in it is always text. */
function parsed(bytes: Buffer, url: URL): Field {
  try {
    return new Field(load(bytes.toString(), { schema: FAILSAFE_SCHEMA, json: true }) as Json);
  } catch {
    throw new NotRendered(`${url.host} does not answer as a chart repository does.`);
  }
}
