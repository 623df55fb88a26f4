import { ruleTable } from '../../support/check.js';
import { secret, service, specMaker } from '../kubernetes/resources/objects.js';
import { onOpenShift } from './objects.js';

const severity = 'warning';
const route = specMaker('route.openshift.io/v1 Route', { to: { name: 'cart' } });
const host = 'cart.example.com';
const longHost = `${'a'.repeat(64)}.example.com`;
const nameOf = (length) => ({ name: 'a'.repeat(length), namespace: 'shop' });
const passthrough = { termination: 'passthrough' };

ruleTable('openshift/route-host', {
  valid: {
    'a generated host of 63 characters': { head: route({}, nameOf(58)) },
    'a long name beside a subdomain': { head: route({ subdomain: 'cart' }, nameOf(59)) },
    'a long part that an annotation allows': {
      head: route({ host: longHost }, { annotations: { 'route.openshift.io/allow-non-dns-compliant-host': 'true' } }),
    },
    'a long part before 4.10': { head: route({ host: longHost }), config: onOpenShift('4.9') },
    'a long part that is stored already': {
      base: route({ host: longHost }),
      head: route({ host: longHost, path: '/a' }),
    },
  },
  invalid: {
    capitals: { head: route({ host: 'Cart.example.com' }), path: 'spec.host' },
    'a wildcard': { head: route({ host: '*.example.com' }), path: 'spec.host' },
    'a long part': { head: route({ host: longHost }), path: 'spec.host' },
    'a change to a long part': { base: route({ host }), head: route({ host: longHost }), path: 'spec.host' },
    'a malformed subdomain': { head: route({ subdomain: 'a_b' }), path: 'spec.subdomain' },
    'a generated host of 64 characters': { head: route({}, nameOf(59)), path: 'metadata.name' },
  },
});

const wildcard = route({ host, wildcardPolicy: 'Subdomain' });

ruleTable('openshift/route-wildcard-policy', {
  valid: {
    'a wildcard with a host': { head: wildcard },
    'spelling out the default': { base: route(), head: route({ wildcardPolicy: 'None' }) },
  },
  invalid: {
    'an unknown policy': { head: route({ wildcardPolicy: 'none' }), path: 'spec.wildcardPolicy' },
    'a wildcard without a host': { head: route({ wildcardPolicy: 'Subdomain' }), message: 'needs spec.host' },
    'adding a wildcard': { base: route({ host }), head: wildcard, message: 'immutable' },
    'removing a wildcard': { base: wildcard, head: route({ host }), message: 'immutable' },
  },
});

ruleTable('openshift/route-host-change', {
  valid: {
    'a host on a new Route': { head: route({ host }) },
    'removing the host, which the server keeps': { base: route({ host }), head: route() },
  },
  invalid: {
    'another host': {
      base: route({ host }),
      head: route({ host: 'basket.example.com' }),
      path: 'spec.host',
      message: 'routes/custom-host',
      severity,
    },
    'a new subdomain': { base: route(), head: route({ subdomain: 'cart' }), path: 'spec.subdomain', severity },
  },
});

const alternates = (count) => route({ alternateBackends: Array(count).fill({ name: 'next', weight: 256 }) });

ruleTable('openshift/route-backends', {
  valid: {
    'three alternates': { head: alternates(3) },
    'any port': { head: route({ port: { targetPort: 70000 } }) },
    'deleting a Service that gets no traffic': { context: route({ to: { name: 'cart', weight: 0 } }), base: service() },
  },
  invalid: {
    'no backend': { head: route({ to: undefined }), path: 'spec.to.name' },
    'another kind': { head: route({ to: { kind: 'Deployment', name: 'cart' } }), path: 'spec.to.kind' },
    'a weight of 257': { head: route({ to: { name: 'cart', weight: 257 } }), path: 'spec.to.weight' },
    'four alternates': { head: alternates(4) },
    'an empty port': { head: route({ port: {} }), path: 'spec.port.targetPort' },
    'port 0': { head: route({ port: { targetPort: 0 } }), path: 'spec.port.targetPort' },
    'deleting the Service of an untouched Route': {
      context: route(),
      base: service(),
      message: 'this change deletes',
      severity,
    },
  },
});

ruleTable('openshift/route-path', {
  valid: {
    'a path': { head: route({ path: '/cart' }) },
    'a space before 4.18': { head: route({ path: '/a b' }), config: onOpenShift('4.17') },
    'a space that is stored already': { base: route({ path: '/a b' }), head: route({ path: '/a b', tls: {} }) },
  },
  invalid: {
    'no leading slash': { head: route({ path: 'cart' }), path: 'spec.path' },
    'a fragment': { head: route({ path: '/cart#top' }), path: 'spec.path' },
    'a path with passthrough': { head: route({ path: '/', tls: passthrough }), message: 'passthrough' },
  },
});

const secured = (tls) => route({ tls });

ruleTable('openshift/route-tls', {
  valid: {
    'edge by default': { head: secured({ insecureEdgeTerminationPolicy: 'Allow' }) },
    'a capital letter': { head: secured({ termination: 'Reencrypt', destinationCACertificate: 'pem' }) },
    'a redirect with passthrough': { head: secured({ ...passthrough, insecureEdgeTerminationPolicy: 'Redirect' }) },
  },
  invalid: {
    'an unknown termination': { head: secured({ termination: 'EDGE' }), path: 'spec.tls.termination' },
    'no termination beside a destination CA': {
      head: secured({ destinationCACertificate: 'pem' }),
      path: 'spec.tls.termination',
    },
    'a destination CA with edge': {
      head: secured({ termination: 'edge', destinationCACertificate: 'pem' }),
      path: 'spec.tls.destinationCACertificate',
    },
    'a key with passthrough': { head: secured({ ...passthrough, key: 'pem' }), path: 'spec.tls.key' },
    'plain HTTP with passthrough': {
      head: secured({ ...passthrough, insecureEdgeTerminationPolicy: 'Allow' }),
      path: 'spec.tls.insecureEdgeTerminationPolicy',
    },
  },
});

const external = (tls, spec) => route({ tls: { externalCertificate: { name: 'cart' }, ...tls }, ...spec });
const tlsSecret = secret({ type: 'kubernetes.io/tls', stringData: { 'tls.crt': 'pem', 'tls.key': 'pem' } });

ruleTable('openshift/route-external-certificate', {
  valid: {
    'a Secret that the Route had already': { base: external(), head: external({}, { path: '/' }), context: tlsSecret },
  },
  invalid: {
    passthrough: { head: external(passthrough), path: 'spec.tls.externalCertificate' },
    'a certificate beside it': { head: external({ certificate: 'pem' }), path: 'spec.tls.externalCertificate' },
    'the same while the gate is off by default': {
      head: external({ certificate: 'pem' }),
      config: onOpenShift('4.18'),
      message: 'RouteExternalCertificate',
      severity,
    },
    'a Secret of another type': { head: external(), context: secret(), message: 'kubernetes.io/tls' },
    'a Secret that is elsewhere': { head: external(), message: 'exists in the cluster', severity },
    'a Secret that the router may not be able to read': {
      head: external(),
      context: tlsSecret,
      message: 'openshift-ingress/router',
      severity,
    },
  },
});

const setting = (value, name = 'X-Cart') => ({ name, action: { type: 'Set', set: { value } } });
const headers = (actions, spec) => route({ httpHeaders: { actions }, ...spec });
const request = (...items) => headers({ request: items });
const many = (count) => request(...Array.from({ length: count }, (_, index) => setting('a', `X-${index}`)));
const HEADER = 'spec.httpHeaders.actions.request[0]';

ruleTable('openshift/route-headers', {
  valid: {
    'an escaped percent sign': { head: request(setting('100%%')) },
    'an expression with flags and converters': { head: request(setting('%{+Q}[req.hdr(Host),lower,base64]')) },
    'one name in two spellings': { head: request(setting('a', 'X-A'), setting('a', 'x-a')) },
    'twenty headers': { head: many(20) },
  },
  invalid: {
    'twenty-one headers': { head: many(21) },
    'one name twice': { head: request(setting('a'), setting('b')), config: { apply: 'client-side' } },
    'a protected header': { head: request(setting('a', 'COOKIE')), path: `${HEADER}.name` },
    'a space in a name': { head: request(setting('a', 'X Cart')), path: `${HEADER}.name` },
    'a bare percent sign': { head: request(setting('100%')), path: `${HEADER}.action.set.value` },
    "a request's header in a response": {
      head: headers({ response: [setting('%[req.hdr(Host)]')] }),
      message: 'res.hdr',
    },
    'Set without a value': { head: request({ name: 'X-Cart', action: { type: 'Set' } }) },
    'Delete with a value': {
      head: request({ name: 'X-Cart', action: { type: 'Delete', set: { value: 'a' } } }),
      path: `${HEADER}.action.set`,
    },
    passthrough: { head: headers({ request: [setting('a')] }, { tls: passthrough }), path: 'spec.tls.termination' },
  },
});
