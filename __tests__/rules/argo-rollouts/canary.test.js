import { ruleTable } from '../../support/check.js';
import { CANARY, canary, onRollouts, routed, ROUTING } from './objects.js';

const STEP = `${CANARY}.steps[0]`;
const smi = { smi: {} };
const nginx = { nginx: { stableIngress: 'cart' } };
const alb = { alb: { ingress: 'cart', servicePort: 80 } };
const istio = { istio: { virtualService: { name: 'cart' } } };
const plugins = { plugins: { 'example/gateway': {} } };

const step = (fields) => canary({ steps: [fields] });
const pause = (duration) => step({ pause: { duration } });
const weighted = { steps: [{ experiment: { templates: [{ name: 'next', specRef: 'canary', weight: 5 }] } }] };

ruleTable('argo-rollouts/steps', {
  valid: {
    'both ends of the weights': { head: canary({ steps: [{ setWeight: 0 }, { setWeight: 100 }] }) },
    'a weight up to maxTrafficWeight': {
      head: routed({ ...nginx, maxTrafficWeight: 1000 }, { steps: [{ setWeight: 1000 }] }),
    },
    'a pause without end': { head: pause() },
    'seconds as text': { head: pause('90') },
    'a duration': { head: pause('1h30m') },
    'a negative pause that truncates to 0': { head: pause('-500ms') },
    'a scale beside a weight': { head: routed(smi, { steps: [{ setWeight: 5, setCanaryScale: { replicas: 1 } }] }) },
    'a weighted experiment with SMI': { head: routed(smi, weighted) },
  },
  invalid: {
    'an empty step': { head: step({}), path: STEP },
    'an empty step, with the kinds of 0.3': {
      head: step({}),
      config: onRollouts('0.3.2'),
      message: 'setWeight or pause.',
    },
    'a weight and a pause in one step': {
      head: step({ setWeight: 5, pause: {} }),
      path: `${STEP}.pause`,
      message: 'two steps',
    },
    'a weight of 101': { head: step({ setWeight: 101 }), path: `${STEP}.setWeight` },
    'a negative weight': { head: step({ setWeight: -1 }), path: `${STEP}.setWeight` },
    'a negative pause': { head: pause(-1), path: `${STEP}.pause.duration` },
    'a pause in days': { head: pause('1d'), path: `${STEP}.pause.duration`, message: 'write "24h"' },
    'a scale without a router': { head: step({ setCanaryScale: { replicas: 1 } }), path: `${STEP}.setCanaryScale` },
    'a weighted experiment with NGINX': {
      head: routed(nginx, weighted),
      path: `${STEP}.experiment.templates[0].weight`,
    },
  },
});

const managed = (router, fields) => routed({ managedRoutes: [{ name: 'testers' }], ...router }, { steps: [fields] });
const header = (headerValue, name = 'testers') => ({
  setHeaderRoute: { name, match: [{ headerName: 'agent', headerValue }] },
});
const mirror = (match) => ({ setMirrorRoute: { name: 'testers', match: [match] } });

ruleTable('argo-rollouts/route-steps', {
  valid: {
    'a prefix with Istio': { head: managed(istio, header({ prefix: 'a' })) },
    'an exact value with ALB': { head: managed(alb, header({ exact: 'a' })) },
    'taking a route away': { head: managed(plugins, { setHeaderRoute: { name: 'testers' } }) },
    'mirrored headers, which go unchecked': { head: managed(istio, mirror({ headers: { agent: {} } })) },
    'a mirror with a plugin, on 1.10': { head: managed(plugins, mirror({})), config: onRollouts('1.10') },
  },
  invalid: {
    'a header route with NGINX': { head: managed(nginx, header({ exact: 'a' })), path: `${STEP}.setHeaderRoute` },
    'a mirror with a plugin': { head: managed(plugins, mirror({})), path: `${STEP}.setMirrorRoute` },
    'a prefix with ALB': { head: managed(alb, header({ prefix: 'a' })), message: 'ALB' },
    'two matchers': { head: managed(istio, header({ exact: 'a', regex: 'b' })), message: 'exactly one' },
    'no matcher': { head: managed(istio, mirror({ path: {} })), path: `${STEP}.setMirrorRoute.match[0].path` },
    'a route that is not managed': {
      head: managed(istio, header({ exact: 'a' }, 'staff')),
      path: `${STEP}.setHeaderRoute.name`,
    },
    'no managed routes': { head: routed(istio, { steps: [mirror({})] }), path: `${ROUTING}.managedRoutes` },
  },
});

const destinationRule = { name: 'cart', stableSubsetName: 'stable', canarySubsetName: 'canary' };

ruleTable('argo-rollouts/traffic-routing', {
  valid: {
    'a plugin without Services': { head: canary({ trafficRouting: plugins }) },
    'subsets without Services': { head: canary({ trafficRouting: { istio: { ...istio.istio, destinationRule } } }) },
    'a delay with a router': { head: routed(smi, { scaleDownDelaySeconds: 0 }) },
    'a dynamic scale that is off': { head: canary({ dynamicStableScale: false }) },
  },
  invalid: {
    'one Service twice': {
      head: canary({ stableService: 'cart', canaryService: 'cart' }),
      path: `${CANARY}.stableService`,
    },
    ...Object.fromEntries(
      [smi, nginx, alb, istio, { traefik: { weightedTraefikServiceName: 'cart' } }, { apisix: {} }].map((router) => [
        `${Object.keys(router)} without a canary Service`,
        { head: routed(router, { canaryService: undefined }), path: `${CANARY}.canaryService` },
      ]),
    ),
    'a delay without a router': { head: canary({ scaleDownDelaySeconds: 0 }), path: `${CANARY}.scaleDownDelaySeconds` },
    'a dynamic scale without a router': {
      head: canary({ dynamicStableScale: true }),
      path: `${CANARY}.dynamicStableScale`,
    },
    'a dynamic scale with a delay': {
      head: routed(smi, { dynamicStableScale: true, scaleDownDelaySeconds: 5 }),
      message: 'together with',
    },
    'maxTrafficWeight with SMI': {
      head: routed({ ...smi, maxTrafficWeight: 100 }),
      path: `${ROUTING}.maxTrafficWeight`,
    },
  },
});

const pingPong = (trafficRouting, pongService = 'pong') =>
  canary({ pingPong: { pingService: 'ping', pongService }, trafficRouting });

ruleTable('argo-rollouts/ping-pong', {
  valid: {
    'no router': { head: pingPong() },
    'ALB with a root Service': { head: pingPong({ alb: { ...alb.alb, rootService: 'cart' } }) },
    Istio: { head: pingPong(istio) },
  },
  invalid: {
    'one Service twice': { head: pingPong(undefined, 'ping'), path: `${CANARY}.pingPong.pingService` },
    'a blank Service': { head: pingPong(undefined, ''), path: `${CANARY}.pingPong.pongService` },
    'ALB without a root Service': { head: pingPong(alb), path: `${ROUTING}.alb.rootService` },
    NGINX: { head: pingPong(nginx), path: `${CANARY}.pingPong` },
    'Istio before 1.7': { head: pingPong(istio), config: onRollouts('1.6'), path: `${CANARY}.pingPong` },
  },
});
