// Kinds of text that several of these rules ask for.
import { parseCidr } from '../../../formats/ip.js';
import type { NameFormat } from '../../../formats/names.js';

export const pathSegment: NameFormat = {
  test: (text) => text !== '.' && text !== '..' && !/[/%]/.test(text),
  expects: 'a name without "/" or "%", other than "." and ".."',
};

export const ipRange: NameFormat = {
  test: (text) => parseCidr(text) !== undefined,
  expects: 'a range in CIDR notation, such as 10.1.0.0/16 or 2001:db8::/64',
};

export function inAnyCase(format: NameFormat): NameFormat {
  return { test: (text) => format.test(text.toLowerCase()), expects: `${format.expects} (upper case is allowed too)` };
}

/** Splits an `apiVersion`. Undefined if it has more than one `/`. */
export function parseApiVersion(text: string): { group: string; version: string } | undefined {
  const [version = '', group = '', extra] = text.split('/').reverse();
  return extra === undefined ? { group, version } : undefined;
}
