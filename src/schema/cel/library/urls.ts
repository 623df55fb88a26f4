import { parseRequestUri, parseUrl, type GoUrl } from '../../../formats/url.js';
import { fail } from '../errors.js';
import { MapLiteral, Tagged } from '../values.js';
import { scan, UNBOUNDED, type Definition } from './overload.js';

type Url = Tagged<GoUrl>;

const PORT = /:(\d*)$/;

export const urls: Definition[] = [
  ['url', 'string -> url', url, { cost: scan }],
  ['isURL', 'string -> bool', (text: string) => parseRequestUri(text) !== undefined, { work: scan }],
  ['.getScheme', 'url -> string', ({ data }: Url) => data.scheme, UNBOUNDED],
  ['.getHost', 'url -> string', ({ data }: Url) => data.host, UNBOUNDED],
  [
    '.getHostname',
    'url -> string',
    ({ data }: Url) => data.host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1'),
    UNBOUNDED,
  ],
  ['.getPort', 'url -> string', ({ data }: Url) => PORT.exec(data.host)?.[1] ?? '', UNBOUNDED],
  ['.getEscapedPath', 'url -> string', ({ data }: Url) => escapedPath(data.rawPath), UNBOUNDED],
  ['.getQuery', 'url -> map<string, list<string>>', ({ data }: Url) => queryOf(data.query), UNBOUNDED],
];

function url(text: string): Url {
  const parsed = (parseRequestUri(text) && parseUrl(text)) ?? fail('a text is not a URL');
  return new Tagged('url', parsed, JSON.stringify({ ...parsed, rawPath: escapedPath(parsed.rawPath) }));
}

/** As written if that is a valid encoding, and otherwise encoded afresh. */
function escapedPath(path: string): string {
  if (/^[-\w.~!$&'()*+,;=:@[\]%/]*$/.test(path)) return path;
  const bytes = Buffer.from(path).toString('latin1');
  return bytes
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[^-\w.~$&+,/:;=@]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

function queryOf(query: string): MapLiteral {
  const pairs = query.split('&').filter((pair) => !/;|%(?![\da-f]{2})/i.test(pair));
  const map = new MapLiteral();
  for (const [key, value] of new URLSearchParams(`&${pairs.join('&')}`)) {
    const values = map.get(key);
    if (Array.isArray(values)) values.push(value);
    else map.set(key, [value]);
  }
  return map;
}
