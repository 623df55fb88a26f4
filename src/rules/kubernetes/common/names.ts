import { parseIp } from '../../../formats/ip.js';
import { dnsSubdomain, nameFormat, type NameFormat } from '../../../formats/names.js';

export const configMapKey = nameFormat(
  /^(?!\.$|\.\.)[-._a-zA-Z0-9]+$/,
  253,
  'up to 253 letters, digits, "-", "_" and ".", other than "." and not starting with ".."',
);

export const csiDriverName: NameFormat = {
  test: (text) => text.length <= 63 && dnsSubdomain.test(text.toLowerCase()),
  expects: 'a DNS name of up to 63 characters, such as "ebs.csi.aws.com"',
};

/** As the API's older fields read one: leading zeros are let through. */
export const ipAddress: NameFormat = { test: (text) => parseIp(text) !== undefined, expects: 'an IP address' };

export const domainPrefixedPath: NameFormat = {
  test(text) {
    const slash = text.indexOf('/');
    return (
      slash > 0 && dnsSubdomain.test(text.slice(0, slash)) && /^[\w/\-.~%!$&'()*+,;=:]+$/.test(text.slice(slash + 1))
    );
  },
  expects: 'a DNS name and a path, such as "example.com/controller"',
};

export const pathWithoutBacksteps: NameFormat = {
  test: (text) => !text.includes('..') || !text.split('/').includes('..'),
  expects: 'a path without ".." in it',
};

export const relativePath: NameFormat = {
  test: (text) => !text.startsWith('/') && pathWithoutBacksteps.test(text),
  expects: 'a relative path without ".." in it',
};
