// The values of `format` that the API server checks in a custom resource. It passes over any other.
import { parseCidr, parseIp } from './ip.js';
import { dnsLabel, dnsSubdomain, nameFormat, type NameFormat } from './names.js';
import { isDate, parseLooseDuration } from './time.js';
import { parseRequestUri } from './url.js';

const LETTER = '\\d\\p{S}\\p{L}';
const LABEL = `[${LETTER}](?:[-${LETTER}]{0,61}[${LETTER}])?`;
const HOSTNAME = `^(?:[${LETTER}]-?[${LETTER}]{0,62}|(?:${LABEL}\\.)+\\p{L}{2,63})$`;
const CARD =
  /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;
const CHANNEL = '\\s*(?:[1-9]?\\d|1\\d\\d|2[0-4]\\d|25[0-5])\\s*';

const ATEXT = "-\\w!#$%&'*+/=?^`{|}~\\u0080-\\uffff";
const QUOTED = '"(?:[^"\\\\\\r\\n]|\\\\.)+"';
const COMMENT = '\\((?:[^()]|\\([^()]*\\))*\\)';
const DOT_ATOM = `[${ATEXT}]+(?:\\.[${ATEXT}]+)*`;
const ADDRESS = `(?:${DOT_ATOM}|${QUOTED})@[ \\t]*(?:${DOT_ATOM}|\\[[\\da-fA-F.:]+\\])`;
const PHRASE = `(?:[${ATEXT}. \\t]|""|${QUOTED}|${COMMENT})*`;
const MAILBOX = `(?:[ \\t]*${ADDRESS}|${PHRASE}<[ \\t]*${ADDRESS}>)(?:[ \\t]|${COMMENT})*`;
const EMAIL = new RegExp(`^(?:${MAILBOX}|${PHRASE}:${MAILBOX};[ \\t]*)$`);

const format = (expects: string, test: (text: string) => boolean): NameFormat => ({ test, expects });
const matching = (expects: string, pattern: RegExp) => nameFormat(pattern, Infinity, expects);

function uuid(expects: string, version: string, variant: string): NameFormat {
  const hex = '[\\da-f]';
  return matching(
    expects,
    new RegExp(`^${hex}{8}-?${hex}{4}-?${version}${hex}{3}-?${variant}${hex}{3}-?${hex}{12}$`, 'i'),
  );
}

/** By their names without hyphens, which the server ignores. */
const FORMATS: Record<string, NameFormat> = {
  bsonobjectid: matching('24 hexadecimal digits', /^[\da-f]{24}$/i),
  uri: format('a URL with its scheme, or an absolute path', (text) => parseRequestUri(text) !== undefined),
  email: matching('an email address', EMAIL),
  hostname: format('a host name', isHostname),
  ipv4: format('an IPv4 address', (text) => text.includes('.') && parseIp(text) !== undefined),
  ipv6: format('an IPv6 address', isIpv6),
  cidr: format('an address range such as 10.0.0.0/16', (text) => parseCidr(text) !== undefined),
  mac: matching(
    'a MAC address',
    /^(?:[\da-f]{2}([-:])(?:[\da-f]{2}\1){4}(?:(?:[\da-f]{2}\1){2}|(?:[\da-f]{2}\1){14})?[\da-f]{2}|(?:[\da-f]{4}\.){2}(?:[\da-f]{4}\.|(?:[\da-f]{4}\.){7})?[\da-f]{4})$/i,
  ),
  uuid: uuid('a UUID', '[\\da-f]', '[\\da-f]'),
  uuid3: uuid('a UUID of version 3', '3', '[\\da-f]'),
  uuid4: uuid('a UUID of version 4', '4', '[89ab]'),
  uuid5: uuid('a UUID of version 5', '5', '[89ab]'),
  isbn: format('an ISBN', (text) => isIsbn10(text) || isIsbn13(text)),
  isbn10: format('an ISBN of 10 digits', isIsbn10),
  isbn13: format('an ISBN of 13 digits', isIsbn13),
  creditcard: format('a credit card number', isCardNumber),
  ssn: matching('a social security number', /^\d{3}[- ]\d{2}[- ]\d{4}$/),
  hexcolor: matching('a colour such as #ff8800', /^#?(?:[\da-f]{3}){1,2}$/i),
  rgbcolor: matching('a colour such as rgb(255, 136, 0)', new RegExp(`^rgb\\(${CHANNEL},${CHANNEL},${CHANNEL}\\)$`)),
  byte: format('base64 text, on one line', (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text)),
  password: format('text', () => true),
  date: format('a date such as 2026-01-31', isDate),
  duration: format('a duration such as 1h30m', (text) => parseLooseDuration(text) !== undefined),
  datetime: format('a time such as 2026-01-31T12:00:00Z', isDateTime),
  k8sshortname: dnsLabel,
  k8slongname: dnsSubdomain,
};

export function openApiFormat(name: string): NameFormat | undefined {
  const key = name.replaceAll('-', '');
  return Object.hasOwn(FORMATS, key) ? FORMATS[key] : undefined;
}

function isHostname(text: string): boolean {
  const fits = Buffer.byteLength(text) <= 255 && text.split('.').every((part) => Buffer.byteLength(part) <= 63);
  return fits && new RegExp(HOSTNAME, 'u').test(text);
}

/** Unlike `ipv4`, it refuses surplus leading zeros. */
function isIpv6(text: string): boolean {
  return text.includes(':') && !/[\da-f]{5}|\.0\d|:0\d+\./i.test(text) && parseIp(text) !== undefined;
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/.test(time);
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => digit * (index % 2 ? 3 : 1)) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const weigh = (digit: number, index: number) =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return CARD.test(digits) && checksum(digits, weigh) % 10 === 0;
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return [...digits].reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0);
}
