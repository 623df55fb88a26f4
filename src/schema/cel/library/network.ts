import {
  containsIp,
  formatCidr,
  formatIp,
  isGlobalUnicast,
  isLinkLocalMulticast,
  isLinkLocalUnicast,
  isLoopback,
  isUnspecified,
  masked,
  parseCidr,
  parseIp,
  type Cidr,
  type Ip,
} from '../../../formats/ip.js';
import { fail } from '../errors.js';
import { Tagged } from '../values.js';
import { textOf } from './conversions.js';
import { scan, since, type Definition } from './overload.js';

const TESTS = { isGlobalUnicast, isLinkLocalMulticast, isLinkLocalUnicast, isLoopback, isUnspecified };
const parsing = { cost: scan };
const parsingSecond = { cost: (_: number, size = 0) => scan(size) };

const regular = <T extends Ip | Cidr>(parsed: T | undefined) => (parsed?.irregular ? undefined : parsed);
const toIp = (text: string) => regular(parseIp(text)) ?? fail('a text is not an IP address');
const toCidr = (text: string) => regular(parseCidr(text)) ?? fail('a text is not a CIDR');
const ip = (data: Ip) => new Tagged('ip', data, formatIp(data));
const cidr = (data: Cidr) => new Tagged('cidr', data, formatCidr(data));
const holds = (outer: Cidr, inner: Cidr) => outer.prefixLength <= inner.prefixLength && containsIp(outer, inner.ip);

export const network: Definition[] = since('1.30', [
  ['ip', 'string -> ip', (text: string) => ip(toIp(text)), parsing],
  ['isIP', 'string -> bool', (text: string) => regular(parseIp(text)) !== undefined, parsing],
  [
    'ip.isCanonical',
    'string -> bool',
    (text: string) => formatIp(toIp(text)) === text,
    { cost: (size = 0) => scan(2 * size) },
  ],
  ['.family', 'ip -> int', ({ data }: Tagged<Ip>) => BigInt(data.family)],
  ...Object.entries(TESTS).map(([name, test]): Definition => [
    `.${name}`,
    'ip -> bool',
    ({ data }: Tagged<Ip>) => test(data),
  ]),
  ['string', 'ip -> string', textOf],
  ['cidr', 'string -> cidr', (text: string) => cidr(toCidr(text)), parsing],
  ['isCIDR', 'string -> bool', (text: string) => regular(parseCidr(text)) !== undefined, parsing],
  ['.containsIP', 'cidr, ip -> bool', (a: Tagged<Cidr>, b: Tagged<Ip>) => containsIp(a.data, b.data)],
  ['.containsIP', 'cidr, string -> bool', (a: Tagged<Cidr>, b: string) => containsIp(a.data, toIp(b)), parsingSecond],
  ['.containsCIDR', 'cidr, cidr -> bool', (a: Tagged<Cidr>, b: Tagged<Cidr>) => holds(a.data, b.data)],
  ['.containsCIDR', 'cidr, string -> bool', (a: Tagged<Cidr>, b: string) => holds(a.data, toCidr(b)), parsingSecond],
  ['.ip', 'cidr -> ip', ({ data }: Tagged<Cidr>) => ip(data.ip)],
  ['.masked', 'cidr -> cidr', ({ data }: Tagged<Cidr>) => cidr(masked(data))],
  ['.prefixLength', 'cidr -> int', ({ data }: Tagged<Cidr>) => BigInt(data.prefixLength)],
  ['string', 'cidr -> string', textOf],
]);
