// Kinds of text that several of these rules ask for.
import { parseCidr, parseIp } from '../../../formats/ip.js';
import { dnsSubdomain, type NameFormat } from '../../../formats/names.js';

export const pathSegment: NameFormat = {
  test: (text) => text !== '.' && text !== '..' && !/[/%]/.test(text),
  expects: 'a name without "/" or "%", other than "." and ".."',
};

export const ipAddress: NameFormat = {
  test: (text) => parseIp(text) !== undefined,
  expects: 'an IP address, such as 10.1.2.3 or 2001:db8::1',
};

export const ipRange: NameFormat = {
  test: (text) => parseCidr(text) !== undefined,
  expects: 'a range in CIDR notation, such as 10.1.0.0/16 or 2001:db8::/64',
};

export function dnsNameOfParts(least: number, sample: string): NameFormat {
  return {
    test: (text) => dnsSubdomain.test(text) && text.split('.').length >= least,
    expects: `a lower-case DNS name of at least ${least} parts, such as ${sample}`,
  };
}

export function inAnyCase(format: NameFormat): NameFormat {
  return { test: (text) => format.test(text.toLowerCase()), expects: `${format.expects} (upper case is allowed too)` };
}

/** Splits an `apiVersion`. Undefined if it has more than one `/`. */
export function parseApiVersion(text: string): { group: string; version: string } | undefined {
  const [version = '', group = '', extra] = text.split('/').reverse();
  return extra === undefined ? { group, version } : undefined;
}
