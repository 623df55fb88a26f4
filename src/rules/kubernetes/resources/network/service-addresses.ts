import { parseIp } from '../../../../formats/ip.js';
import type { Field } from '../../../../manifest/field.js';
import { holdsUnknown } from '../../../../manifest/unknown.js';
import { oneOf, unique } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat } from '../../common/expect.js';
import { ipAddress } from '../../common/names.js';
import { example } from '../example.js';
import { cappedItems } from '../expect.js';
import { addressField, hasAllocatedIp, isHeadless, isManualHeadless, serviceTypeOf } from './service-traits.js';

export const serviceAddress = createRule({
  id: 'kubernetes/service-address',
  kinds: ['Service'],
  remedy: 'Make clusterIP, clusterIPs, ipFamilies and ipFamilyPolicy agree, or leave them to the cluster.',
  docs: {
    summary: "A Service's cluster IPs and IP families are valid and agree.",
    why: 'A cluster IP is an address or `None`, and a NodePort or LoadBalancer cannot be headless. There is at most one address for each family, in the order of `ipFamilies`. Two of either need a dual-stack `ipFamilyPolicy`, and giving up the second needs `SingleStack`.',
    example: {
      head: example('v1 Service', 'cart', '\nspec:\n  type: NodePort\n  clusterIP: None\n  ports:\n    - port: 80'),
    },
  },
  check({ object, old }, report) {
    const spec = object.get('spec');
    const type = serviceTypeOf(spec);
    if (type === undefined || type === 'ExternalName') return;
    const [first, addresses, families] = [spec.get('clusterIP'), spec.get('clusterIPs'), spec.get('ipFamilies')];
    if (isHeadless(spec) && type !== 'ClusterIP') {
      report(first, `is "None", but a ${type} Service cannot be headless`);
    }
    if (first.empty && !addresses.empty && !(old && hasAllocatedIp(old.get('spec')))) {
      report(addresses, 'must not be set without clusterIP');
    } else if (!first.empty && first.value !== addresses.get(0).value) {
      report(addresses.get(0), `is ${addresses.get(0).shown}, but must equal clusterIP (${first.shown})`);
    }
    for (const family of families.items) oneOf(family, report, ['IPv4', 'IPv6']);
    unique(families.items, report);
    checkAddresses(spec, report);
    checkPolicy(spec, old?.get('spec'), report);
  },
});

function checkAddresses(spec: Field, report: Report): void {
  const addresses = spec.get('clusterIPs');
  if (addresses.get(0).value === 'None') {
    if (addresses.items.length > 1) report(addresses, 'starts with "None", so it must hold nothing else');
    return;
  }
  const seen = new Set<string>();
  for (const item of cappedItems(addresses, report, 2)) {
    const address = addressField(spec, item);
    if (!requiredFormat(address, report, { ...ipAddress, expects: `"None" or ${ipAddress.expects}` })) continue;
    const family = `IPv${parseIp(address.string)?.family}`;
    const wanted = spec.get('ipFamilies').get(item.key);
    if (seen.has(family)) report(address, `is a second ${family} address, but there may be one for each family`);
    else if (wanted.present && wanted.value !== family) {
      report(address, `is an ${family} address, but ipFamilies asks for ${wanted.shown} in its place`);
    }
    seen.add(family);
  }
}

function checkPolicy(spec: Field, oldSpec: Field | undefined, report: Report): void {
  const policy = spec.get('ipFamilyPolicy');
  if (!oneOf(policy, report, ['SingleStack', 'PreferDualStack', 'RequireDualStack'])) return;
  for (const key of ['clusterIPs', 'ipFamilies']) {
    const { length } = spec.get(key).items;
    if (holdsUnknown(spec.get(key).value)) continue;
    if (policy.value === 'SingleStack' && length === 2) {
      report(policy, `must be PreferDualStack or RequireDualStack, as ${key} has two items`);
    } else if (policy.value !== 'SingleStack' && length === 1 && oldSpec && countOf(oldSpec, key) === 2) {
      report(policy, `must be SingleStack to give up the second of the live Service's ${key}`);
    }
  }
}

function countOf(spec: Field, key: string): number {
  // Whatever the cluster supports, a headless Service without a selector gets both families.
  const hasBoth = isManualHeadless(spec) && spec.get('ipFamilyPolicy').value !== 'SingleStack';
  return key === 'ipFamilies' && hasBoth ? 2 : spec.get(key).items.length;
}
