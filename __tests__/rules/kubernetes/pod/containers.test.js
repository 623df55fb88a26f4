import { ruleTable } from '../../../support/check.js';
import { APP, inContainer, inPod, on, pod } from '../../../support/workloads.js';

const init = (fields) => ({ initContainers: [{ name: 'init', image: 'init:1', ...fields }] });
const tcp = { tcpSocket: { port: 80 } };

ruleTable('kubernetes/container', {
  valid: {
    'a sidecar with a probe': inPod(init({ restartPolicy: 'Always', startupProbe: tcp })),
    'white space around the image of a template': inContainer({ image: 'cart:1 ' }),
    'a restartPolicy that 1.34 drops': inContainer({ restartPolicy: 'Always' }),
  },
  invalid: {
    'no container': inPod({ containers: [] }, 'containers'),
    'a name with a dot': inContainer({ name: 'a.b' }, 'name'),
    'no image': inContainer({ image: undefined }, 'image'),
    'white space around the image of a Pod': { head: pod({ containers: [{ ...APP, image: 'cart:1 ' }] }) },
    'an init container named as another': inPod(init({ name: 'app' }), 'initContainers[0].name'),
    'a probe on a plain init container': inPod(init({ readinessProbe: tcp }), 'initContainers[0].readinessProbe'),
    'a restartPolicy before 1.34': on('1.33', inContainer({ restartPolicy: 'Always' }, 'restartPolicy')),
    'an ephemeral container': inPod({ ephemeralContainers: [{ name: 'sh', image: 'sh' }] }, 'ephemeralContainers'),
    'a resize policy for storage': inContainer(
      { resizePolicy: [{ resourceName: 'storage', restartPolicy: 'NotRequired' }] },
      'resizePolicy[0].resourceName',
    ),
  },
});

const port = (fields, leaf, spec) =>
  inContainer({ ports: [{ containerPort: 80, ...fields }] }, leaf && `ports[0].${leaf}`, spec);
const onHost = { ports: [{ containerPort: 80, hostPort: 80 }] };

ruleTable('kubernetes/container-port', {
  valid: {
    'the last port': port({ containerPort: 65535, name: 'a'.repeat(15) }),
    'one host port in an init container and another': inContainer(onHost, undefined, init(onHost)),
  },
  invalid: {
    'a port past the last': port({ containerPort: 65536 }, 'containerPort'),
    'a long name': port({ name: 'a'.repeat(16) }, 'name'),
    'a name without a letter': port({ name: '80' }, 'name'),
    'a protocol in lower case': port({ protocol: 'tcp' }, 'protocol'),
    'another host port on the host network': port({ hostPort: 81 }, 'hostPort', { hostNetwork: true }),
    'one host port twice': inPod(
      {
        containers: [
          { ...APP, ...onHost },
          { ...APP, ...onHost, name: 'b' },
        ],
      },
      'containers[1].ports[0].hostPort',
    ),
  },
});

const env = (variable, leaf) => inContainer({ env: [{ name: 'A', ...variable }] }, leaf && `env[0].${leaf}`);
const fieldRef = (fieldPath, leaf) => env({ valueFrom: { fieldRef: { fieldPath } } }, leaf);
const divided = (resource, divisor, leaf) => env({ valueFrom: { resourceFieldRef: { resource, divisor } } }, leaf);

ruleTable('kubernetes/container-env', {
  valid: {
    'a leading digit from 1.32': on('1.32', env({ name: '1A' })),
    'an annotation by its key': fieldRef("metadata.annotations['Example.com/a']"),
    'the old name of nodeName': fieldRef('spec.host'),
    'a divisor that shortens to 1Mi': divided('limits.memory', '1024Ki'),
    'a divisor that shortens to 1k': divided('limits.memory', 1000),
    'a source whose name ends in "-"': inContainer({ envFrom: [{ secretRef: { name: 'login-' } }] }),
  },
  invalid: {
    'a leading digit before 1.32': on('1.31', env({ name: '1A' }, 'name')),
    'an equals sign': env({ name: 'A=B' }, 'name'),
    'a value and a source': env({ value: 'a', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }, 'valueFrom'),
    'all labels in one variable': fieldRef('metadata.labels', 'valueFrom.fieldRef.fieldPath'),
    'a mebibyte in decimal': divided('limits.memory', '1048576', 'valueFrom.resourceFieldRef.divisor'),
    'a byte divisor for CPU': divided('limits.cpu', '1k', 'valueFrom.resourceFieldRef.divisor'),
    'a key without its Secret': env({ valueFrom: { secretKeyRef: { key: 'a' } } }, 'valueFrom.secretKeyRef.name'),
    'a prefix without a source': inContainer({ envFrom: [{ prefix: 'A_' }] }, 'envFrom[0]'),
  },
});

const probe = (kind, fields, leaf) => inContainer({ [kind]: { ...tcp, ...fields } }, leaf && `${kind}.${leaf}`);

ruleTable('kubernetes/probe', {
  valid: {
    'two successes for readiness': probe('readinessProbe', { successThreshold: 2 }),
    'a period of 0, which is defaulted': probe('livenessProbe', { periodSeconds: 0 }),
  },
  invalid: {
    'two successes for liveness': probe('livenessProbe', { successThreshold: 2 }, 'successThreshold'),
    'two handlers': probe('startupProbe', { exec: { command: ['true'] } }, 'tcpSocket'),
    'no handler': inContainer({ livenessProbe: {} }, 'livenessProbe'),
    'a port in quotes': probe('livenessProbe', { tcpSocket: { port: '80' } }, 'tcpSocket.port'),
    'a grace period for readiness': probe(
      'readinessProbe',
      { terminationGracePeriodSeconds: 5 },
      'terminationGracePeriodSeconds',
    ),
  },
});

const sleep = (seconds, leaf) => inContainer({ lifecycle: { preStop: { sleep: { seconds } } } }, leaf);

ruleTable('kubernetes/lifecycle-hook', {
  valid: {
    'a sleep as long as the grace period': sleep(30),
    'no sleep from 1.33': on('1.33', sleep(0)),
    'any sleep where it is dropped': on('1.29', sleep(60)),
  },
  invalid: {
    'a sleep past the grace period': sleep(31, 'lifecycle.preStop.sleep.seconds'),
    'no sleep before 1.33': on('1.32', sleep(0, 'lifecycle.preStop.sleep.seconds')),
    'an empty command': inContainer({ lifecycle: { postStart: { exec: {} } } }, 'lifecycle.postStart.exec.command'),
  },
});

const resources = (requests, limits, leaf) =>
  inContainer({ resources: { requests, limits } }, leaf && `resources.${leaf}`);

ruleTable('kubernetes/container-resources', {
  valid: {
    'a request equal to its limit in other units': resources({ memory: '1024Mi' }, { memory: '1Gi' }),
    'amounts that round to the same thousandth': resources({ cpu: '200u' }, { cpu: '100u' }),
    'a GPU with only a limit': resources({}, { 'example.com/gpu': 1 }),
  },
  invalid: {
    'a request above its limit': resources({ cpu: 1 }, { cpu: '999m' }, 'requests.cpu'),
    'an unknown resource': resources({ gpu: 1 }, {}, 'requests.gpu'),
    'a GPU without a limit': resources({ 'example.com/gpu': 1 }, {}, 'limits.example.com/gpu'),
    'half a GPU': resources({}, { 'example.com/gpu': '500m' }, 'limits.example.com/gpu'),
    'part of a huge page': resources({}, { cpu: 1, 'hugepages-2Mi': '3Mi' }, 'limits.hugepages-2Mi'),
    'huge pages alone': resources({}, { 'hugepages-2Mi': '2Mi' }),
  },
});

const oneCpu = { resources: { requests: { cpu: 1 } } };
const podCpu = (cpu, initFields) =>
  inContainer(oneCpu, undefined, { resources: { requests: { cpu } }, ...init({ ...oneCpu, ...initFields }) });

ruleTable('kubernetes/pod-resources', {
  valid: {
    'an init container that runs alone': podCpu(1),
    'anything where the field is dropped': on('1.33', podCpu('1m')),
  },
  invalid: {
    'a sidecar that runs beside the others': { ...podCpu(1, { restartPolicy: 'Always' }), message: 'add up to 2' },
    'storage for the whole pod': inPod(
      { resources: { limits: { 'ephemeral-storage': '1Gi' } } },
      'resources.limits.ephemeral-storage',
    ),
  },
});

const claiming = (claims, leaf) =>
  inContainer({ resources: { claims } }, leaf, { resourceClaims: [{ name: 'gpu', resourceClaimName: 'gpu' }] });

ruleTable('kubernetes/resource-claim', {
  valid: {
    'two requests of one claim': claiming([
      { name: 'gpu', request: 'a' },
      { name: 'gpu', request: 'b' },
    ]),
  },
  invalid: {
    'an undeclared claim': claiming([{ name: 'tpu' }], 'resources.claims[0].name'),
    'a request and the whole claim': claiming(
      [{ name: 'gpu', request: 'a' }, { name: 'gpu' }],
      'resources.claims[1].name',
    ),
    'a claim without a source': inPod({ resourceClaims: [{ name: 'gpu' }] }, 'resourceClaims[0]'),
  },
});
