import { ruleTable } from '../../support/check.js';
import { specMaker } from '../kubernetes/resources/objects.js';
import { blueGreen, CANARY, canary, deployment, onRollouts, referring, routed, ROUTING, service } from './objects.js';

const severity = 'warning';
const ACTIVE = 'spec.strategy.blueGreen.activeService';
const selecting = (selector) => service({ selector });
const managedBy = (name) => service({}, { annotations: { 'argo-rollouts.argoproj.io/managed-by-rollouts': name } });

/** The Rollout stays as it is, in a file of its own, while what it refers to changes. */
const untouched = (rollout, base, head) => ({ context: rollout, base, head });

ruleTable('argo-rollouts/service', {
  valid: {
    'a Service that selects the pods': { head: blueGreen(), context: service() },
    'the label that the controller adds': {
      head: blueGreen(),
      context: selecting({ app: 'cart', 'rollouts-pod-template-hash': 'abc' }),
    },
    'a Service that this Rollout manages': { head: blueGreen(), context: managedBy('cart') },
    'another selector before 1.2': {
      head: blueGreen(),
      context: selecting({ app: 'basket' }),
      config: onRollouts('1.1'),
    },
  },
  invalid: {
    'a Service that is elsewhere': { head: blueGreen(), path: ACTIVE, severity },
    'a Service that is elsewhere, on 0.3': { head: blueGreen(), config: onRollouts('0.3.2'), path: ACTIVE, severity },
    'a Service of another namespace': {
      head: { ...blueGreen(), metadata: { name: 'cart', namespace: 'shop' } },
      context: service({}, { namespace: 'other' }),
      severity,
    },
    'a pong Service that is elsewhere': {
      head: canary({ pingPong: { pingService: 'cart', pongService: 'pong' } }),
      context: service(),
      path: `${CANARY}.pingPong.pongService`,
      severity,
    },
    'a label that the pods lack': {
      head: blueGreen(),
      context: selecting({ app: 'cart', tier: 'web' }),
      path: ACTIVE,
      message: 'spec.selector.tier',
    },
    "a label that the workload's pods lack": {
      head: referring({}, { strategy: blueGreen().spec.strategy }),
      context: [deployment(), selecting({ app: 'basket' })],
      path: ACTIVE,
    },
    "another Rollout's Service": { head: blueGreen(), context: managedBy('basket'), message: 'Rollout "basket"' },
    'deleting the Service of an untouched Rollout': {
      ...untouched(blueGreen(), service()),
      message: 'this change deletes',
    },
    'changing the Service of an untouched Rollout': {
      ...untouched(blueGreen(), service(), selecting({ app: 'basket' })),
      message: '"basket"',
    },
  },
});

const anyIngress = specMaker('networking.k8s.io/v1 Ingress');
const backend = (name) => ({ service: { name, port: { number: 80 } } });
const ingress = (name) =>
  anyIngress({ rules: [{ http: { paths: [{ path: '/', pathType: 'Prefix', backend: backend(name) }] } }] });
const nginx = (fields = { stableIngress: 'cart' }) => routed({ nginx: fields });
const alb = (fields) => routed({ alb: { ingress: 'cart', servicePort: 80, ...fields } });

ruleTable('argo-rollouts/ingress', {
  valid: {
    'a path to the stable Service': { head: nginx(), context: ingress('cart') },
    'an empty list beside the one Ingress': {
      head: nginx({ stableIngress: 'cart', stableIngresses: [] }),
      context: ingress('cart'),
    },
    'a path to the root Service': { head: alb({ rootService: 'root' }), context: ingress('root') },
  },
  invalid: {
    'no Ingress': { head: nginx({}), path: `${ROUTING}.nginx` },
    'both forms': { head: alb({ ingresses: ['cart'] }), path: `${ROUTING}.alb` },
    'an Ingress that is elsewhere': {
      head: nginx({ stableIngresses: ['cart', 'inner'] }),
      context: ingress('cart'),
      path: `${ROUTING}.nginx.stableIngresses[1]`,
      severity,
    },
    'only a default backend': {
      head: nginx(),
      context: anyIngress({ defaultBackend: backend('cart') }),
      path: `${ROUTING}.nginx.stableIngress`,
    },
    'no path to the root Service': { head: alb({ rootService: 'root' }), context: ingress('cart'), message: '"root"' },
    'changing the Ingress of an untouched Rollout': untouched(nginx(), ingress('cart'), ingress('basket')),
    'deleting the Ingress of an untouched Rollout': untouched(nginx(), ingress('cart')),
  },
});

const virtualService = specMaker('networking.istio.io/v1 VirtualService', { hosts: ['cart'] });
const to = (...hosts) => ({ route: hosts.map((host) => ({ destination: { host } })) });
const both = to('cart.shop.svc.cluster.local', 'cart-canary');
const named = (...names) => virtualService({ http: names.map((name) => ({ name, ...both })) });
const istio = (entry, fields, routing) =>
  routed({ istio: { virtualService: { name: 'cart', ...entry }, ...fields }, ...routing });
const bySubsets = istio({}, { destinationRule: { name: 'cart', stableSubsetName: 'old', canarySubsetName: 'new' } });
const subsets = (...names) =>
  virtualService({ http: [{ route: names.map((subset) => ({ destination: { host: 'cart', subset } })) }] });
const tls = virtualService({ tls: [{ match: [{ port: 443, sniHosts: ['a', 'b'] }], ...both }] });
const tcp = (...ports) => virtualService({ tcp: [{ match: ports.map((port) => ({ port })), ...both }] });
const ENTRY = `${ROUTING}.istio.virtualService`;

ruleTable('argo-rollouts/virtual-service', {
  valid: {
    'the only route': { head: istio(), context: named('main') },
    'a route picked by name': { head: istio({ routes: ['main'] }), context: named('other', 'main') },
    'a managed route beside the only one': {
      head: istio({}, {}, { managedRoutes: [{ name: 'testers' }] }),
      context: named('testers', undefined),
    },
    'one in another namespace': {
      head: { ...istio({ name: 'cart.mesh' }), metadata: { name: 'cart', namespace: 'shop' } },
      context: virtualService({ http: [both] }, { namespace: 'mesh' }),
    },
    'both subsets': { head: bySubsets, context: subsets('new', 'old') },
    'SNI hosts in any order': { head: istio({ tlsRoutes: [{ port: 443, sniHosts: ['b', 'a'] }] }), context: tls },
    'a TCP route picked by port': { head: istio({ tcpRoutes: [{ port: 5432 }] }), context: tcp(5432) },
  },
  invalid: {
    'neither form': { head: routed({ istio: {} }), path: `${ROUTING}.istio` },
    'only a namespace': { head: routed({ istio: { virtualService: { name: '.shop' } } }), path: `${ENTRY}.name` },
    'one that is elsewhere': { head: istio(), path: `${ENTRY}.name`, severity },
    'one without routes': { head: istio(), context: virtualService(), message: 'has no routes' },
    'several routes and no choice': { head: istio(), context: named('a', 'b'), message: 'has 2 routes' },
    'a route that is not there': {
      head: istio({ routes: ['main'] }),
      context: named('other'),
      path: `${ENTRY}.routes[0]`,
    },
    'a route without the canary': {
      head: istio(),
      context: virtualService({ http: [to('cart')] }),
      message: 'canaryService',
    },
    'a missing subset': { head: bySubsets, context: subsets('old'), message: 'canarySubsetName' },
    'only some SNI hosts': {
      head: istio({ tlsRoutes: [{ port: 443, sniHosts: ['a'] }] }),
      context: tls,
      path: `${ENTRY}.tlsRoutes[0]`,
    },
    'a route that matches several ports': {
      head: istio({ tcpRoutes: [{ port: 1 }] }),
      context: tcp(1, 2),
      path: `${ENTRY}.tcpRoutes[0]`,
    },
    'renaming the route of an untouched Rollout': untouched(
      istio({ routes: ['main'] }),
      named('main'),
      named('primary'),
    ),
  },
});

const mapping = specMaker('getambassador.io/v2 Mapping', { prefix: '/', service: 'cart' });
const ambassador = (...mappings) => routed({ ambassador: { mappings } });

ruleTable('argo-rollouts/ambassador-mapping', {
  valid: {
    'no weight': { head: ambassador('cart'), context: mapping() },
    'a weight of 0': { head: ambassador('cart'), context: mapping({ weight: 0 }) },
  },
  invalid: {
    'no Mapping': { head: ambassador(), path: `${ROUTING}.ambassador.mappings` },
    'a Mapping that is elsewhere': { head: ambassador('cart'), severity },
    'a weight': {
      head: ambassador('cart'),
      context: mapping({ weight: 20 }),
      path: `${ROUTING}.ambassador.mappings[0]`,
    },
    'adding a weight under an untouched Rollout': untouched(ambassador('cart'), mapping(), mapping({ weight: 20 })),
  },
});

const meshService = specMaker('appmesh.k8s.aws/v1beta2 VirtualService', {
  provider: { virtualRouter: { virtualRouterRef: { name: 'cart' } } },
});
const router = (...routes) => specMaker('appmesh.k8s.aws/v1beta2 VirtualRouter')({ routes });
const targets = (count) => ({ grpcRoute: { action: { weightedTargets: Array(count).fill({ weight: 1 }) } } });
const appMesh = routed({ appMesh: { virtualService: { name: 'cart' } } });

ruleTable('argo-rollouts/app-mesh', {
  valid: { 'two targets': { head: appMesh, context: [meshService(), router(targets(2))] } },
  invalid: {
    'no VirtualService': { head: routed({ appMesh: {} }), path: `${ROUTING}.appMesh.virtualService` },
    'a router that is elsewhere': { head: appMesh, context: meshService(), message: 'VirtualRouter "cart"', severity },
    'a VirtualService without a router': {
      head: appMesh,
      context: meshService({ provider: {} }),
      message: 'virtualRouterRef',
    },
    'a router without a name': {
      head: appMesh,
      context: meshService({ provider: { virtualRouter: { virtualRouterRef: { name: '' } } } }),
      message: 'virtualRouterRef.name',
    },
    'no routes': { head: appMesh, context: [meshService(), router()], message: 'spec.routes' },
    'a route of no type': { head: appMesh, context: [meshService(), router({ name: 'main' })], message: 'httpRoute' },
    'one target': { head: appMesh, context: [meshService(), router(targets(1))], message: 'exactly 2' },
  },
});
