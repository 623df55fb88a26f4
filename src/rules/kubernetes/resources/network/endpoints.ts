import { formatIp, parseIp } from '../../../../formats/ip.js';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../../../formats/names.js';
import type { Release } from '../../../../formats/release.js';
import type { Field } from '../../../../manifest/field.js';
import { hasFormat, oneOf, required, unique } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, requiredFormat, requiredOneOf } from '../../common/expect.js';
import { PROTOCOLS } from '../../common/ports.js';
import { example } from '../example.js';
import { cappedItems, distinct } from '../expect.js';
import { checkEndpointIp } from './endpoint-ip.js';
import { checkExposedPort } from './service-ports.js';

export const endpoints = createRule({
  id: 'kubernetes/endpoints',
  kinds: ['Endpoints'],
  remedy: 'Correct the address or the port.',
  docs: {
    summary: 'Each subset of an Endpoints object has reachable addresses and valid ports.',
    why: 'An address is an IP, not a host name, and is neither unspecified, loopback nor link-local. With several ports each needs a name.',
    example: { head: example('v1 Endpoints', 'database', '\nsubsets:\n  - addresses:\n      - ip: db.example.com') },
  },
  check({ object }, report) {
    for (const subset of object.get('subsets').items) {
      const lists = [subset.get('addresses'), subset.get('notReadyAddresses')];
      if (lists.every((list) => list.empty)) report(subset, 'needs addresses or notReadyAddresses');
      for (const address of lists.flatMap((list) => list.items)) {
        checkEndpointIp(address.get('ip'), report);
        hasFormat(address.get('hostname'), report, dnsLabel);
        optionalFormat(address.get('nodeName'), report, dnsSubdomain);
      }
      const ports = subset.get('ports').items;
      for (const port of ports) checkExposedPort(port, ports.length, report);
    }
  },
});

export const endpointSlice = createRule({
  id: 'kubernetes/endpoint-slice',
  kinds: ['discovery.k8s.io/EndpointSlice'],
  remedy: 'Correct the endpoint or the port.',
  docs: {
    summary: "An EndpointSlice's addresses are of its address type, and its ports have distinct names.",
    why: 'An IP is neither unspecified, loopback nor link-local. A slice holds at most 1,000 endpoints, each with 1 to 100 addresses.',
    example: {
      head: example(
        'discovery.k8s.io/v1 EndpointSlice',
        'database',
        '\naddressType: IPv4\nendpoints:\n  - addresses: [db.example.com]',
      ),
    },
  },
  check({ object, releases }, report) {
    const type = object.get('addressType');
    const typed = requiredOneOf(type, report, ['IPv4', 'IPv6', 'FQDN']);
    for (const endpoint of cappedItems(object.get('endpoints'), report, 1000)) {
      required(endpoint.get('addresses'), report);
      for (const address of cappedItems(endpoint.get('addresses'), report, 100)) {
        if (typed) checkAddress(address, type.string, releases.kubernetes, report);
      }
      optionalFormat(endpoint.get('hostname'), report, dnsLabel);
      optionalFormat(endpoint.get('nodeName'), report, dnsSubdomain);
      checkHints(endpoint.get('hints'), report);
    }
    const ports = cappedItems(object.get('ports'), report, 20000);
    distinct(
      ports,
      (port, what) => report(port.get('name'), what),
      'name',
      (port) => [port.get('name').string],
    );
    for (const port of ports) {
      hasFormat(port.get('name'), report, dnsLabel);
      oneOf(port.get('protocol'), report, PROTOCOLS);
      optionalFormat(port.get('appProtocol'), report, qualifiedName);
    }
  },
});

function checkAddress(address: Field, type: string, release: Release, report: Report): void {
  if (type === 'FQDN') {
    requiredFormat(address, report, { test: isDomainName, expects: 'a lower-case domain name such as db.example.com' });
    return;
  }
  const ip = parseIp(address.string);
  if (ip && `IPv${ip.family}` !== type) report(address, `is ${address.shown}, but the addressType is ${type}`);
  else if (ip?.family === 6 && release.atLeast('1.33') && formatIp(ip) !== address.string) {
    report(address, `is ${address.shown}, but must be spelt ${formatIp(ip)}`, { fix: { set: formatIp(ip) } });
  } else checkEndpointIp(address, report);
}

function isDomainName(text: string): boolean {
  const name = text.replace(/\.$/, '');
  return dnsSubdomain.test(name) && name.includes('.') && name.split('.').every((part) => dnsLabel.test(part));
}

function checkHints(hints: Field, report: Report): void {
  if (!hints.present) return;
  const namesIn = (key: string) => cappedItems(hints.get(key), report, 8).map((hint) => hint.get('name'));
  const [zones, nodes] = [namesIn('forZones'), namesIn('forNodes')];
  for (const zone of zones) hasFormat(zone, report, labelValue);
  for (const node of nodes) requiredFormat(node, report, dnsSubdomain);
  unique(zones, report);
  unique(nodes, report);
}
