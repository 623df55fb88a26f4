import { ruleTable } from '../../../support/check.js';
import { onKubernetes, service } from './objects.js';

const balancer = (spec, metadata) => service({ type: 'LoadBalancer', ...spec }, metadata);
const alias = (spec) => service({ type: 'ExternalName', externalName: 'db.example.com.', ...spec });
const nodePorts = (...ports) =>
  service({ type: 'NodePort', ports: ports.map((port, i) => ({ name: `p${i}`, ...port })) });
const manual = (spec) => service({ clusterIP: 'None', selector: undefined, ...spec });
const ranges = (text) => ({ annotations: { 'service.beta.kubernetes.io/load-balancer-source-ranges': text } });
const severity = 'warning';

ruleTable('kubernetes/service-type', {
  valid: {
    'padded source ranges': { head: balancer({ loadBalancerSourceRanges: [' 10.0.0.1/8 '] }) },
    'leftovers of the old type': {
      base: balancer({ loadBalancerClass: 'example.com/l4', externalTrafficPolicy: 'Local' }),
      head: service({ loadBalancerClass: 'example.com/l4', externalTrafficPolicy: 'Local' }),
    },
    'an address that is left over in an alias': {
      base: service({ clusterIP: 'None' }),
      head: alias({ clusterIP: 'None' }),
    },
  },
  invalid: {
    'a new alias with an address': { head: alias({ clusterIP: 'None' }), path: 'spec.clusterIP' },
    'an alias to a URL': { head: alias({ externalName: 'https://db' }), path: 'spec.externalName' },
    'a bad range in the annotation': { head: balancer({}, ranges('10.0.0.0/8,10.1.1.1')) },
    'ranges, which are never dropped': {
      base: balancer({ loadBalancerSourceRanges: ['10.0.0.0/8'] }),
      head: service({ loadBalancerSourceRanges: ['10.0.0.0/8'] }),
    },
  },
});

ruleTable('kubernetes/service-traffic', {
  valid: {
    'a policy for external addresses': {
      head: service({ externalIPs: ['192.0.2.1'], externalTrafficPolicy: 'Local' }),
    },
    'a timeout that no affinity uses': {
      head: service({ sessionAffinityConfig: { clientIP: { timeoutSeconds: 0 } } }),
    },
    'a distribution of 1.34': { head: service({ trafficDistribution: 'PreferSameNode' }) },
    'any distribution while its gate is off': {
      head: service({ trafficDistribution: 'Any' }),
      config: onKubernetes('1.30'),
    },
  },
  invalid: {
    'that distribution on 1.33': {
      head: service({ trafficDistribution: 'PreferSameNode' }),
      config: onKubernetes('1.33'),
    },
    'a loopback external address': { head: service({ externalIPs: ['127.0.0.2'] }), path: 'spec.externalIPs[0]' },
    'a health check without the policy Local': { head: balancer({ healthCheckNodePort: 30500 }) },
  },
});

ruleTable('kubernetes/service-port', {
  valid: {
    'none on a headless Service': { head: manual({ ports: [] }) },
    'one node port for two protocols': {
      head: nodePorts({ port: 53, nodePort: 30053 }, { port: 53, nodePort: 30053, protocol: 'UDP' }),
    },
    'a node port that is left over': {
      base: nodePorts({ port: 80, nodePort: 30080 }),
      head: service({ ports: [{ name: 'p0', port: 80, nodePort: 30080 }] }),
    },
  },
  invalid: {
    'one node port for two ports of a new Service': {
      head: nodePorts({ port: 53, nodePort: 30053 }, { port: 54, nodePort: 30053, protocol: 'UDP' }),
      path: 'spec.ports[1].nodePort',
    },
    'a quoted target': {
      head: service({ ports: [{ port: 80, targetPort: '8080' }] }),
      path: 'spec.ports[0].targetPort',
    },
    'a health check on a node port': {
      head: balancer({
        externalTrafficPolicy: 'Local',
        healthCheckNodePort: 30500,
        ports: [{ port: 80, nodePort: 30500 }],
      }),
      path: 'spec.healthCheckNodePort',
    },
  },
});

ruleTable('kubernetes/service-address', {
  valid: {
    'giving up a family with SingleStack': {
      base: manual(),
      head: manual({ ipFamilies: ['IPv4'], ipFamilyPolicy: 'SingleStack' }),
    },
  },
  invalid: {
    'giving up a family without it': {
      base: manual(),
      head: manual({ ipFamilies: ['IPv4'] }),
      path: 'spec.ipFamilyPolicy',
    },
    'a headless address that the update keeps': {
      base: service({ clusterIP: 'None' }),
      head: balancer(),
      path: 'spec.clusterIP',
    },
    'clusterIPs alone': { head: service({ clusterIPs: ['10.96.0.9'] }), path: 'spec.clusterIPs' },
    'an address of the other family': { head: service({ clusterIP: '10.96.0.9', ipFamilies: ['IPv6'] }) },
    'two families on a single stack': { head: service({ ipFamilies: ['IPv4', 'IPv6'] }), path: 'spec.ipFamilyPolicy' },
  },
});

ruleTable('kubernetes/service-allocation', {
  valid: {
    'an address that the Service already has': {
      base: service({ clusterIP: '10.96.0.9' }),
      head: balancer({ clusterIP: '10.96.0.9' }),
    },
    'any family without a selector': { head: manual({ ipFamilies: ['IPv6'] }) },
  },
  invalid: {
    'a new pinned address': { head: service({ clusterIP: '172.20.0.10' }), severity, message: 'range for Services' },
    'an address pinned later': {
      base: service(),
      head: service({ clusterIP: '10.96.0.9' }),
      severity,
      message: 'gave the live Service',
    },
    'a selector added to a Service with both families': {
      base: manual(),
      head: service({ clusterIP: 'None' }),
      severity,
      message: 'dual-stack',
    },
    IPv6: { head: service({ ipFamilies: ['IPv6'] }), severity, path: 'spec.ipFamilies[0]' },
  },
});
