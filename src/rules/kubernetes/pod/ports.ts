import type { Field } from '../../../manifest/field.js';
import { hasFormat, inRange, oneOf } from '../../expect.js';
import type { Report } from '../../rule.js';
import { uniqueBy } from '../common/expect.js';
import { checkPortNumber, portName, PROTOCOLS } from '../common/ports.js';
import { examplePod, isInit, type PodCheck } from './pod.js';

export const containerPorts: PodCheck = {
  id: 'kubernetes/container-port',
  remedy: 'Correct the port.',
  docs: {
    summary: 'A container’s ports have valid numbers, names and protocols, and no two claim one port of the host.',
    why: `A port's name is at most 15 characters long, and unique within its container. With \`hostNetwork: true\`, a
\`hostPort\` must equal its \`containerPort\`.`,
    example: examplePod({ container: 'ports:\n  - name: prometheus-metrics\n    containerPort: 9090' }),
  },
  check({ spec, containers }, report) {
    const hostNetwork = spec.get('hostNetwork').isTrue;
    const running = new Set<string>();
    for (const container of containers) {
      const ports = container.get('ports').items;
      // Init containers run one at a time, so each has the host's ports to itself.
      const taken = isInit(container) ? new Set<string>() : running;
      uniqueBy(ports, 'name', report);
      for (const port of ports) {
        hasFormat(port.get('name'), report, portName);
        checkPortNumber(port.get('containerPort'), report);
        oneOf(port.get('protocol'), report, PROTOCOLS);
        checkHostPort(port, taken, hostNetwork && !isInit(container), report);
      }
    }
  },
};

function checkHostPort(port: Field, taken: Set<string>, mustMatch: boolean, report: Report): void {
  const hostPort = port.get('hostPort');
  if (!hostPort.number || !inRange(hostPort, report, 1, 65535)) return;
  const key = `${port.get('protocol').string}/${port.get('hostIP').string}/${hostPort.number}`;
  if (taken.has(key)) report(hostPort, `is ${hostPort.shown}, which another port of this pod already takes`);
  taken.add(key);
  const containerPort = port.get('containerPort');
  if (mustMatch && hostPort.value !== containerPort.value) {
    report(hostPort, `is ${hostPort.shown}, but must equal containerPort (${containerPort.shown}) with hostNetwork`);
  }
}
