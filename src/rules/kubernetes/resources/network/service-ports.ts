import { groupBy } from '../../../../collections.js';
import { dnsLabel, qualifiedName } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { hasFormat, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, uniqueBy, unset } from '../../common/expect.js';
import { checkPortNumber, checkPortNumberOrName, PROTOCOLS } from '../../common/ports.js';
import { example } from '../example.js';
import { distinct } from '../expect.js';
import { serviceTypeOf } from './service-traits.js';

const KUBELET_PORT = 10250;

export const servicePort = createRule({
  id: 'kubernetes/service-port',
  kinds: ['Service'],
  remedy: 'Correct the port.',
  docs: {
    summary: "A Service's ports are valid and distinct.",
    why: 'A Service needs a port unless it is headless or an ExternalName. With several ports each needs its own name, and no two may share a number and protocol. A node port needs the type NodePort or LoadBalancer.',
    example: { head: example('v1 Service', 'cart', '\nspec:\n  ports:\n    - port: 80\n    - port: 443') },
  },
  check({ object, old, releases }, report) {
    const spec = object.get('spec');
    const [type, address, ports] = [serviceTypeOf(spec), spec.get('clusterIP'), spec.get('ports')];
    if (type && type !== 'ExternalName' && address.value !== 'None' && !address.unknown) required(ports, report);
    const { items } = ports;
    for (const port of items) {
      const target = port.get('targetPort');
      checkExposedPort(port, items.length, report);
      if (target.value !== port.get('port').value) checkPortNumberOrName(target, report);
      if (type === 'ClusterIP') unset(port.get('nodePort'), report, 'when the type is ClusterIP');
      if (type === 'LoadBalancer' && port.get('port').value === KUBELET_PORT && releases.kubernetes.atMost('1.32')) {
        report(port.get('port'), `is ${KUBELET_PORT}, the kubelet's port, which a LoadBalancer must not expose`);
      }
    }
    uniqueBy(ports.items, 'name', report);
    distinct(items, report, 'port and protocol', (port) => [port.get('port').value, port.get('protocol').value]);
    const pinned = items.filter((port) => port.get('nodePort').present);
    checkNodePortsDistinct(pinned, !old && type !== 'ExternalName', report);
    const healthCheck = spec.get('healthCheckNodePort');
    if (healthCheck.present && healthCheck.value !== old?.at('spec.healthCheckNodePort').value) {
      if (pinned.some((port) => port.get('nodePort').value === healthCheck.value)) {
        report(healthCheck, `is ${healthCheck.shown}, which is also the nodePort of one of the ports`);
      }
    }
  },
});

/** What a port of a Service and one of an Endpoints object have in common. `count` is the length of its list. */
export function checkExposedPort(port: Field, count: number, report: Report): void {
  const name = port.get('name');
  if (count > 1 && name.empty) report(name, 'is required when there are several ports');
  hasFormat(name, report, dnsLabel);
  checkPortNumber(port.get('port'), report);
  oneOf(port.get('protocol'), report, PROTOCOLS);
  optionalFormat(port.get('appProtocol'), report, qualifiedName);
}

/** Protocols may share a node port. The allocator of a new Service lets them only if they share the port too. */
function checkNodePortsDistinct(ports: readonly Field[], allocating: boolean, report: Report): void {
  for (const [nodePort, sharing] of groupBy(ports, (port) => port.get('nodePort').shown)) {
    if (sharing.length < 2) continue;
    const protocols = new Set<unknown>();
    for (const port of sharing) {
      const protocol = port.get('protocol').value;
      if (protocols.has(protocol) || (allocating && port.get('port').value !== sharing[0]?.get('port').value)) {
        report(port.get('nodePort'), `is ${nodePort}, which an earlier port already has`);
      }
      protocols.add(protocol);
    }
  }
}
