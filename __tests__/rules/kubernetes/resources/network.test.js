import { ruleTable } from '../../../support/check.js';
import { maker, onKubernetes, specMaker } from './objects.js';

const slice = (addressType, address, fields) =>
  maker('discovery.k8s.io/v1 EndpointSlice')({ addressType, endpoints: [{ addresses: [address] }], ...fields });
const backend = { service: { name: 'cart', port: { number: 80 } } };
const ingress = specMaker('networking.k8s.io/v1 Ingress', { defaultBackend: backend });
const routing = (path, pathType) => ingress({ rules: [{ http: { paths: [{ path, pathType, backend }] } }] });
const twoClasses = ingress({ ingressClassName: 'nginx' }, { annotations: { 'kubernetes.io/ingress.class': 'alb' } });
const ingressClass = specMaker('networking.k8s.io/v1 IngressClass', { controller: 'example.com/edge' });
const egress = (rule) => specMaker('networking.k8s.io/v1 NetworkPolicy')({ egress: [rule] });
const block = (cidr, ...except) => egress({ to: [{ ipBlock: { cidr, except } }] });
const cidrs = (...ranges) => specMaker('networking.k8s.io/v1 ServiceCIDR')({ cidrs: ranges });

ruleTable('kubernetes/endpoints', {
  valid: { 'leading zeros': { head: maker('v1 Endpoints')({ subsets: [{ addresses: [{ ip: '010.0.0.1' }] }] }) } },
  invalid: {
    'only ports': { head: maker('v1 Endpoints')({ subsets: [{ ports: [{ port: 80 }] }] }), path: 'subsets[0]' },
  },
});

ruleTable('kubernetes/endpoint-slice', {
  valid: {
    'any spelling of IPv6 before 1.33': { head: slice('IPv6', '2001:DB8::1'), config: onKubernetes('1.32') },
    'a rooted domain name': { head: slice('FQDN', 'db.example.com.') },
  },
  invalid: {
    'upper-case IPv6 from 1.33': {
      head: slice('IPv6', '2001:DB8::1'),
      config: onKubernetes('1.33'),
      message: 'spelt 2001:db8::1',
    },
    'the other family': { head: slice('IPv4', '2001:db8::1'), path: 'endpoints[0].addresses[0]' },
    'a bare host': { head: slice('FQDN', 'db') },
    'two unnamed ports': {
      head: slice('IPv4', '10.0.0.1', { ports: [{ port: 1 }, { port: 2 }] }),
      path: 'ports[1].name',
    },
  },
});

ruleTable('kubernetes/ingress-host', {
  valid: { 'an address among the TLS hosts': { head: ingress({ tls: [{ hosts: ['192.0.2.1', '*.example.com'] }] }) } },
  invalid: {
    'an address in a rule': { head: ingress({ rules: [{ host: '192.0.2.1' }] }), path: 'spec.rules[0].host' },
    'an inner wildcard': { head: ingress({ rules: [{ host: 'a.*.example.com' }] }) },
  },
});

ruleTable('kubernetes/ingress-path', {
  valid: {
    'no path for the controller to read': { head: routing(undefined, 'ImplementationSpecific') },
    'a hidden folder': { head: routing('/.well-known', 'Prefix') },
  },
  invalid: {
    'a parent segment': { head: routing('/a/..', 'Exact'), path: 'spec.rules[0].http.paths[0].path' },
    'no type': { head: routing('/'), path: 'spec.rules[0].http.paths[0].pathType' },
  },
});

ruleTable('kubernetes/ingress-backend', {
  invalid: {
    'nowhere to route': { head: ingress({ defaultBackend: undefined }), path: 'spec' },
    'the port 0': { head: ingress({ defaultBackend: { service: { name: 'cart', port: { number: 0 } } } }) },
  },
});

ruleTable('kubernetes/ingress-class', {
  valid: { 'two classes on an update': { base: ingress(), head: twoClasses } },
  invalid: {
    'two classes on a new Ingress': { head: twoClasses },
    'a namespace for cluster parameters': {
      head: ingressClass({ parameters: { kind: 'Settings', name: 'edge', namespace: 'edge' } }),
      path: 'spec.parameters.namespace',
    },
  },
});

ruleTable('kubernetes/network-policy', {
  valid: { 'bits beyond the prefix': { head: block('10.1.2.3/8', '10.9.9.9/16') } },
  invalid: {
    'an exception as large as its block': { head: block('10.0.0.0/8', '10.0.0.0/8') },
    'an exception of the other family': { head: block('::/0', '10.0.0.0/8') },
    'a range of named ports': {
      head: egress({ ports: [{ port: 'http', endPort: 90 }] }),
      path: 'spec.egress[0].ports[0].endPort',
    },
    'an empty peer': { head: egress({ to: [{}] }), path: 'spec.egress[0].to[0]' },
  },
});

ruleTable('kubernetes/service-cidr', {
  valid: { 'both families': { head: cidrs('10.200.0.0/16', '2001:db8::/112') } },
  invalid: { 'one family twice': { head: cidrs('10.200.0.0/16', '10.201.0.0/16'), path: 'spec.cidrs[1]' } },
});
