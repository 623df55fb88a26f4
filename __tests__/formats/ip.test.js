import { isIP, SocketAddress } from 'node:net';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as ip from '../../src/formats/ip.js';

const { containsIp, formatCidr, formatIp, masked, parseCidr, parseIp } = ip;

describe('parseIp', () => {
  test.each([
    ['10.0.0.1', '10.0.0.1', false],
    ['010.0.0.001', '10.0.0.1', true],
    ['::ffff:10.0.0.1', '10.0.0.1', true],
    ['::ffff:a00:1', '10.0.0.1', true],
    ['::', '::', false],
    ['2001:0DB8:0:0:1:0:0:1', '2001:db8::1:0:0:1', false],
    ['1:2:3:4:5:6:7::', '1:2:3:4:5:6:7:0', false],
    ['00001::', '1::', true],
  ])('reads %s as %s', (text, canonical, irregular) => {
    expect([formatIp(parseIp(text)), parseIp(text).irregular]).toEqual([canonical, irregular]);
  });

  test.each(['', '1.2.3', '1.2.3.256', ' 1.2.3.4', ':::', '1::2::3', '1:2:3:4::5:6:7:8', 'fe80::1%eth0', '10000::'])(
    'refuses %j',
    (text) => expect(parseIp(text)).toBeUndefined(),
  );

  test('accepts what Node accepts, but for irregular spellings', () => {
    const piece = fc.constantFrom(':', ':', '::', '0', 'a1', 'ffff0', '1.2.3.4', '.', '1:2:3');
    const text = fc.oneof(fc.ipV4(), fc.ipV6(), fc.string({ unit: piece }));
    fc.assert(
      fc.property(text, (address) => {
        fc.pre(!parseIp(address)?.irregular);
        expect(parseIp(address)?.family ?? 0).toBe(isIP(address));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('spells IPv6 as Node does', () => {
    const groups = fc.array(fc.constantFrom('0', '0', '00a', 'F00D'), { minLength: 8, maxLength: 8 });
    fc.assert(
      fc.property(groups, (parts) => {
        const address = parts.join(':');
        const expected = new SocketAddress({ address, family: 'ipv6' }).address;
        fc.pre(!expected.includes('.'));
        expect(formatIp(parseIp(address))).toBe(expected);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('parseCidr', () => {
  test.each([
    ['10.1.2.3/8', '10.0.0.0/8', false],
    ['10.0.0.0/08', '10.0.0.0/8', true],
    ['::ffff:10.1.0.0/104', '10.0.0.0/8', true],
    ['::ffff:10.1.0.0/80', '::/80', true],
    ['2001:db8::1/64', '2001:db8::/64', false],
  ])('masks %s to %s', (text, network, irregular) => {
    expect([formatCidr(masked(parseCidr(text))), parseCidr(text).irregular]).toEqual([network, irregular]);
  });

  test.each(['10.0.0.0', '10.0.0.0/33', '::/129', '10.0.0.0/', '10.0.0.0/-1', '/8'])('refuses %j', (text) =>
    expect(parseCidr(text)).toBeUndefined(),
  );

  test.each([
    ['10.0.0.0/8', '10.255.0.1', true],
    ['10.0.0.0/8', '11.0.0.0', false],
    ['::/0', '10.0.0.1', false],
  ])('%s contains %s: %s', (range, address, inside) => {
    expect(containsIp(parseCidr(range), parseIp(address))).toBe(inside);
  });
});

test.each([
  ['isUnspecified', ['0.0.0.0', '::'], ['::1']],
  ['isLoopback', ['127.9.0.1', '::1'], ['128.0.0.1', '::2']],
  ['isLinkLocalUnicast', ['169.254.0.1', 'febf::1'], ['169.255.0.1', 'fec0::1']],
  ['isLinkLocalMulticast', ['224.0.0.9', 'ff12::1'], ['224.0.1.1', 'ff05::1']],
  ['isGlobalUnicast', ['10.0.0.1', 'fd00::1'], ['255.255.255.255', '239.0.0.1', 'ff05::1', '::1']],
])('%s', (name, inside, outside) => {
  expect([...inside, ...outside].filter((address) => ip[name](parseIp(address)))).toEqual(inside);
});
