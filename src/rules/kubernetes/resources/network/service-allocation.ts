import type { Field } from '../../../../manifest/field.js';
import { createRule, type Report } from '../../../rule.js';
import { ipAddress } from '../../common/names.js';
import { example } from '../example.js';
import { membersOf } from '../expect.js';
import { addressField, hasAllocatedIp, hasHealthCheck, isManualHeadless, serviceTypeOf } from './service-traits.js';

export const serviceAllocation = createRule({
  id: 'kubernetes/service-allocation',
  kinds: ['Service'],
  severity: 'warning',
  consequence: 'The API server may refuse it.',
  remedy: 'Check the value against the cluster, or leave the field out so that the cluster chooses.',
  docs: {
    summary: 'A Service asks only for addresses, ports and IP families that its cluster can give.',
    why: 'The ranges of Service addresses and of node ports, and the IP families, are settings of the cluster. A value that the cluster has already chosen for a live Service is not in git either, and cannot be changed.',
    example: {
      head: example('v1 Service', 'cart', '\nspec:\n  type: NodePort\n  ports:\n    - port: 80\n      nodePort: 8080'),
    },
  },
  check({ object, old }, report) {
    const [spec, oldSpec] = [object.get('spec'), old?.get('spec')];
    const type = serviceTypeOf(spec);
    if (type === undefined || type === 'ExternalName') return;
    checkAddresses(spec, oldSpec, report);
    checkFamilies(spec, oldSpec, report);
    if (type !== 'ClusterIP') checkNodePorts(spec, oldSpec, report);
  },
});

function checkAddresses(spec: Field, oldSpec: Field | undefined, report: Report): void {
  const allocated = oldSpec && hasAllocatedIp(oldSpec);
  for (const item of spec.get('clusterIPs').items) {
    if (!ipAddress.test(item.string) || oldSpec?.get('clusterIPs').get(item.key).present) continue;
    report(addressField(spec, item), `pins the address ${item.shown}`, {
      dependsOn: allocated
        ? 'whether that is the address that the cluster gave the live Service, which cannot change'
        : "whether the address is free and in the cluster's range for Services",
    });
  }
}

function checkFamilies(spec: Field, oldSpec: Field | undefined, report: Report): void {
  if (isManualHeadless(spec)) return;
  const proven = oldSpec && !isManualHeadless(oldSpec) ? oldSpec : undefined;
  const policy = spec.get('ipFamilyPolicy');
  if (policy.value === 'RequireDualStack' && proven?.get('ipFamilyPolicy').value !== policy.value) {
    report(policy, 'is RequireDualStack', { dependsOn: 'whether the cluster is configured for dual-stack Services' });
    return;
  }
  const ipv6 = spec.get('ipFamilies').items.find((family) => family.value === 'IPv6');
  if (ipv6 && !proven?.get('ipFamilies').items.some((family) => family.value === 'IPv6')) {
    report(ipv6, 'asks for IPv6', { dependsOn: 'whether the cluster is configured for IPv6 Services' });
  }
}

function checkNodePorts(spec: Field, oldSpec: Field | undefined, report: Report): void {
  const nodePortsOf = (of: Field) => [...membersOf(of.get('ports'), 'nodePort'), of.get('healthCheckNodePort')];
  const held = new Set(oldSpec && nodePortsOf(oldSpec).map((port) => port.number));
  for (const port of nodePortsOf(spec)) {
    const { number } = port;
    if (number === undefined || held.has(number)) continue;
    if (port.key === 'healthCheckNodePort' && oldSpec && hasHealthCheck(oldSpec) && hasHealthCheck(spec)) {
      if (oldSpec.get(port.key).present) continue;
      report(port, `pins the port ${number}`, {
        dependsOn: 'whether that is the port that the cluster gave the live Service, which cannot change',
      });
    } else if (number < 30000 || number > 32767) {
      report(port, `is ${number}, which is outside the default range of 30000 to 32767`, {
        dependsOn: "the cluster's range for node ports",
      });
    }
  }
}
