import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { required } from '../../expect.js';
import { follow } from '../../references.js';
import { manifest, routedCanary } from '../examples.js';
import { canaryOf, rolloutRule, routingOf, through } from '../rule.js';
import { oneOrMany } from './one-or-many.js';

const INGRESS = 'networking.k8s.io/Ingress';
const OLD_INGRESS = 'extensions/Ingress';

function sendsTo(rules: Field, service: string): boolean {
  return rules.items
    .flatMap((rule) => rule.at('http.paths').items)
    .flatMap((path) => [path.at('backend.service.name'), path.at('backend.serviceName')])
    .some((name) => name.string === service);
}

export const rolloutIngresses = rolloutRule({
  id: 'argo-rollouts/ingress',
  from: '0.9',
  reads: [INGRESS, OLD_INGRESS].map((kind) => ({ kind, fields: ['spec.rules'] })),
  remedy: 'Add a path for that Service to the Ingress, or name another Ingress.',
  docs: {
    summary: 'Each Ingress of the NGINX or ALB router exists, and has a path to the stable Service',
    why: 'With ALB the path leads to `rootService`, if that is set. A `defaultBackend` does not count.',
    example: {
      head: routedCanary('nginx: {stableIngress: cart}'),
      files: {
        'ingress.yaml': manifest(
          'networking.k8s.io/v1 Ingress',
          'cart',
          'defaultBackend:\n  service: {name: cart, port: {number: 80}}',
        ),
      },
    },
  },
  check(change, report) {
    const routing = routingOf(change.object);
    const [nginx, alb] = [routing.get('nginx'), routing.get('alb')];
    const ofNginx = nginx.present ? oneOrMany(nginx, ['stableIngress', 'stableIngresses'], report) : [];
    // With both routers, the controller looks up only those of ALB.
    for (const name of alb.present ? oneOrMany(alb, ['ingress', 'ingresses'], report) : ofNginx) {
      if (!required(name, report)) continue;
      const ingress =
        change.scope.find(OLD_INGRESS, name.string) ?? follow(name, { groupKind: INGRESS }, change, report);
      const toStable = alb.get('rootService').empty || ofNginx.some((other) => other.string === name.string);
      const service = toStable ? canaryOf(change.object).get('stableService') : alb.get('rootService');
      const rules = ingress?.at('spec.rules');
      if (!rules || service.empty || sendsTo(rules, service.string) || holdsUnknown(rules.value)) continue;
      through(name, report)(rules, `have no path to Service ${service.shown}`);
    }
  },
});
