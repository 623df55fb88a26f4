// URLs as Go's net/url reads them. Unlike the WHATWG parser it repairs nothing, and it takes relative references.

export interface GoUrl {
  /** In lower case. Empty for a relative reference. */
  scheme: string;
  /** What follows the scheme where that is no path, as in `mailto:someone`. */
  opaque: string;
  user: string | undefined;
  /** With its port, as written. */
  host: string;
  rawPath: string;
  query: string;
  fragment: string;
}

const SCHEME = /^[A-Za-z][-+.A-Za-z0-9]*(?=:)/;
const BAD_ESCAPE = /%(?![0-9A-Fa-f]{2})/;
const USER = /^[-A-Za-z0-9._:~!$&'()*+,;=%@]*$/;
// In a host, only "%" itself and bytes beyond ASCII may be escaped.
const NOT_IN_HOST = /[^-A-Za-z0-9._~!$&'()*+,;=:[\]<>"%\u0080-\uffff]|%(?!25|[89A-Fa-f][0-9A-Fa-f])/;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x1f\x7f]/;

/** As `url.Parse`. */
export function parseUrl(text: string): GoUrl | undefined {
  const [rest, fragment] = cut(text, '#');
  const url = parse(rest, false);
  return url && !BAD_ESCAPE.test(fragment) ? { ...url, fragment } : undefined;
}

/** As `url.ParseRequestURI`: an absolute URL or an absolute path, in which `#` means nothing. */
export function parseRequestUri(text: string): GoUrl | undefined {
  return text === '' ? undefined : parse(text, true);
}

function parse(text: string, isRequest: boolean): GoUrl | undefined {
  if (CONTROL.test(text)) return undefined;
  const scheme = SCHEME.exec(text)?.[0].toLowerCase() ?? '';
  const [rest, query] = cut(scheme ? text.slice(scheme.length + 1) : text, '?');
  const url: GoUrl = { scheme, opaque: '', user: undefined, host: '', rawPath: rest, query, fragment: '' };
  if (text === '*') return url;
  if (!rest.startsWith('/')) {
    if (scheme) return { ...url, opaque: rest, rawPath: '' };
    if (isRequest || cut(rest, '/')[0].includes(':')) return undefined;
  }
  if (rest.startsWith('//') && (scheme || (!isRequest && !rest.startsWith('///')))) {
    const [authority] = cut(rest.slice(2), '/');
    const at = authority.lastIndexOf('@');
    url.user = at < 0 ? undefined : authority.slice(0, at);
    url.host = authority.slice(at + 1);
    url.rawPath = rest.slice(2 + authority.length);
    if (!isHost(url.host) || (url.user && (!USER.test(url.user) || BAD_ESCAPE.test(url.user)))) return undefined;
  }
  return BAD_ESCAPE.test(url.rawPath) ? undefined : url;
}

function isHost(host: string): boolean {
  if (NOT_IN_HOST.test(host)) return false;
  if (host.startsWith('[')) return /\](?::\d*)?$/.test(host);
  return !host.includes(':') || /:\d*$/.test(host);
}

function cut(text: string, separator: string): [string, string] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index + 1)];
}
