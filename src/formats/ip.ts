// IP addresses and ranges as Kubernetes reads them. Its older fields accept spellings that its newer ones refuse.

export interface Ip {
  /** An IPv4-mapped address, such as `::ffff:10.0.0.1`, counts as IPv4. */
  family: 4 | 6;
  value: bigint;
  /** Written with leading zeros or as an IPv4-mapped address. Newer fields and CEL refuse both. */
  irregular: boolean;
}

export interface Cidr {
  /** As written, with any bits beyond the prefix. */
  ip: Ip;
  prefixLength: number;
  irregular: boolean;
}

const BITS = { 4: 32, 6: 128 } as const;
const MAPPED_PREFIX = 0xffffn;

export function parseIp(text: string): Ip | undefined {
  return text.includes(':') ? parseIpv6(text) : parseIpv4(text);
}

export function parseCidr(text: string): Cidr | undefined {
  const [, address = '', length = ''] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const ip = parseIp(address);
  const writtenBits = address.includes(':') ? BITS[6] : BITS[4];
  if (!ip || Number(length) > writtenBits) return undefined;
  const irregular = ip.irregular || /^0\d/.test(length);
  const prefixLength = Number(length) - (writtenBits - BITS[ip.family]);
  if (prefixLength >= 0) return { ip, prefixLength, irregular };
  // A range that reaches beyond the mapped addresses is an IPv6 one.
  const unmapped: Ip = { family: 6, value: (MAPPED_PREFIX << 32n) | ip.value, irregular };
  return { ip: unmapped, prefixLength: Number(length), irregular };
}

/** The canonical spelling (RFC 5952 for IPv6). */
export function formatIp({ family, value }: Ip): string {
  if (family === 4) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 0xffn).join('.');
  const groups = Array.from({ length: 8 }, (_, i) => ((value >> BigInt(112 - 16 * i)) & 0xffffn).toString(16));
  const padded = `:${groups.join(':')}:`;
  const [longestZeros] = (padded.match(/:(?:0:){2,}/g) ?? []).sort((a, b) => b.length - a.length);
  return (longestZeros ? padded.replace(longestZeros, '::') : padded).replace(/^:(?!:)|(?<!:):$/g, '');
}

export function formatCidr({ ip, prefixLength }: Cidr): string {
  return `${formatIp(ip)}/${prefixLength}`;
}

/** The range with the bits beyond its prefix cleared. */
export function masked(cidr: Cidr): Cidr {
  const hostBits = BigInt(BITS[cidr.ip.family] - cidr.prefixLength);
  return { ...cidr, ip: { ...cidr.ip, value: (cidr.ip.value >> hostBits) << hostBits } };
}

export function containsIp(cidr: Cidr, ip: Ip): boolean {
  return cidr.ip.family === ip.family && masked(cidr).ip.value === masked({ ...cidr, ip }).ip.value;
}

export function isUnspecified({ value }: Ip): boolean {
  return value === 0n;
}

export function isLoopback({ family, value }: Ip): boolean {
  return family === 4 ? value >> 24n === 127n : value === 1n;
}

export function isLinkLocalUnicast({ family, value }: Ip): boolean {
  return family === 4 ? value >> 16n === 0xa9fen : ((value >> 112n) & 0xffc0n) === 0xfe80n;
}

export function isLinkLocalMulticast({ family, value }: Ip): boolean {
  return family === 4 ? value >> 8n === 0xe00000n : ((value >> 112n) & 0xff0fn) === 0xff02n;
}

/** As Go has it: private ranges count, and the IPv4 broadcast address does not. */
export function isGlobalUnicast(ip: Ip): boolean {
  const { family, value } = ip;
  const toMany = family === 4 ? value >> 28n === 0xen || value === 0xffffffffn : value >> 120n === 0xffn;
  return !toMany && !isUnspecified(ip) && !isLoopback(ip) && !isLinkLocalUnicast(ip);
}

function parseIpv4(text: string): Ip | undefined {
  if (!/^\d+\.\d+\.\d+\.\d+$/.test(text)) return undefined;
  const bytes = text.split('.').map(Number);
  if (bytes.some((byte) => byte > 255)) return undefined;
  const value = BigInt(bytes.reduce((sum, byte) => sum * 256 + byte));
  return { family: 4, value, irregular: bytes.join('.') !== text };
}

function parseIpv6(text: string): Ip | undefined {
  const tailStart = text.lastIndexOf(':') + 1;
  const ipv4 = parseIpv4(text.slice(tailStart));
  const halves = (ipv4 ? `${text.slice(0, tailStart)}0:0` : text).split('::');
  const [left = [], right = []] = halves.map((half) => (half === '' ? [] : half.split(':')));
  const written = [...left, ...right];
  const fits = halves.length === 1 ? written.length === 8 : halves.length === 2 && written.length < 8;
  if (!fits || !written.every((group) => /^[\da-f]+$/i.test(group) && parseInt(group, 16) <= 0xffff)) return undefined;
  const groups = [...left, ...Array<string>(8 - written.length).fill('0'), ...right];
  const value = groups.reduce((sum, group) => (sum << 16n) | BigInt(`0x${group}`), 0n) | (ipv4?.value ?? 0n);
  if (value >> 32n === MAPPED_PREFIX) return { family: 4, value: value & 0xffffffffn, irregular: true };
  return { family: 6, value, irregular: (ipv4?.irregular ?? false) || written.some((group) => group.length > 4) };
}
