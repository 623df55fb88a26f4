import type { Release } from '../../../formats/release.js';
import { listOf } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { required } from '../../expect.js';
import type { Change, Report } from '../../rule.js';
import { canary } from '../examples.js';
import { canaryOf, rolloutRule, routingOf, usesRouter } from '../rule.js';
import { checkDistinct } from './strategy.js';

/** The routers that can serve each feature, and the release from which they can. */
const ROUTERS = {
  pingPong: { alb: '1.2', istio: '1.7', plugins: '1.10' },
  maxTrafficWeight: { nginx: '1.7', plugins: '1.7' },
  setHeaderRoute: { istio: '1.3', alb: '1.4', apisix: '1.5', plugins: '1.7' },
  setMirrorRoute: { istio: '1.3', plugins: '1.10' },
  weight: { alb: '1.1', smi: '1.1', istio: '1.2', plugins: '1.8' },
};

/** Reports a feature that is set while no router serves it. */
export function checkRouterFor(feature: keyof typeof ROUTERS, holder: Field, change: Change, report: Report): boolean {
  const field = holder.get(feature);
  if (!field.present) return false;
  const able = Object.entries(ROUTERS[feature])
    .filter(([, from]) => change.releases['argo-rollouts'].atLeast(from))
    .map(([router]) => router);
  if (able.length === 0 || routingOf(change.object).unknown) return false;
  const served = usesRouter(change.object, able);
  if (!served) {
    report(field, `needs trafficRouting with ${listOf(able, 'or')}`, {
      remedy: 'Add such a router, or remove the field.',
    });
  }
  return served;
}

function needsBothServices(rollout: Field, release: Release): boolean {
  const routing = routingOf(rollout);
  const pingPong = canaryOf(rollout).get('pingPong').present;
  const bySubsets = routing.at('istio.destinationRule').present;
  if (!release.atLeast('1.7')) return routing.present && !pingPong && !bySubsets;
  if (usesRouter(rollout, ['smi', 'apisix', 'ambassador', 'nginx', 'appMesh', 'traefik'])) return true;
  return !pingPong && usesRouter(rollout, bySubsets ? ['alb'] : ['alb', 'istio']);
}

export const trafficRouting = rolloutRule({
  id: 'argo-rollouts/traffic-routing',
  from: '0.9',
  remedy: 'Correct the canary strategy.',
  docs: {
    summary: 'A traffic router has its two Services, and what needs a router has one',
    why: 'Every router but a plugin needs `stableService` and `canaryService`; ALB and Istio can do with `pingPong` instead, and Istio with a `destinationRule`. `scaleDownDelaySeconds` and `dynamicStableScale` need a router and exclude each other. `maxTrafficWeight` needs NGINX or a plugin.',
    example: { head: canary('stableService: cart\ntrafficRouting:\n  smi: {}') },
  },
  check(change, report) {
    const strategy = canaryOf(change.object);
    if (!strategy.present) return;
    const routing = strategy.get('trafficRouting');
    const services = [strategy.get('stableService'), strategy.get('canaryService')] as const;
    checkDistinct(...services, report);
    if (needsBothServices(change.object, change.releases['argo-rollouts'])) {
      for (const service of services) if (service.empty) report(service, 'is required by the traffic router');
    }
    const [delay, dynamic] = [strategy.get('scaleDownDelaySeconds'), strategy.get('dynamicStableScale')];
    if (!routing.present) {
      if (delay.present) report(delay, 'needs trafficRouting');
      if (dynamic.isTrue) report(dynamic, 'needs trafficRouting');
    } else if (delay.present && dynamic.isTrue) report(dynamic, 'must not be set together with scaleDownDelaySeconds');
    checkRouterFor('maxTrafficWeight', routing, change, report);
  },
});

export const pingPong = rolloutRule({
  id: 'argo-rollouts/ping-pong',
  from: '1.2',
  remedy: 'Name two different Services, and with ALB a rootService too.',
  docs: {
    summary: '`pingPong` names two Services, and its router supports it',
    why: 'It works with ALB, which then needs `rootService`, and from 1.7 with Istio.',
    example: { head: canary('pingPong: {pingService: cart, pongService: cart}') },
  },
  check(change, report) {
    const strategy = canaryOf(change.object);
    if (!strategy.get('pingPong').present) return;
    const [ping, pong] = [strategy.at('pingPong.pingService'), strategy.at('pingPong.pongService')];
    required(ping, report);
    required(pong, report);
    checkDistinct(ping, pong, report);
    const routing = strategy.get('trafficRouting');
    if (routing.present) checkRouterFor('pingPong', strategy, change, report);
    const root = routing.at('alb.rootService');
    if (routing.get('alb').present && root.empty) report(root, 'is required with pingPong');
  },
});
