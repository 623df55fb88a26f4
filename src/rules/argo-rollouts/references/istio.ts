import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { required } from '../../expect.js';
import { follow } from '../../references.js';
import type { Report } from '../../rule.js';
import { manifest, routedCanary } from '../examples.js';
import { canaryOf, rolloutRule, routingOf, through } from '../rule.js';
import { oneOrMany } from './one-or-many.js';

const VIRTUAL_SERVICE = 'networking.istio.io/VirtualService';

interface Section {
  /** In the VirtualService. */
  name: string;
  /** The Rollout's list of the routes to change. */
  list: string;
  from: string;
  pick(routes: readonly Field[], wanted: Field): readonly Field[];
}

/** A route whose matches name several ports never qualifies. */
function hasPort(route: Field, wanted: Field): boolean {
  const ports = route.get('match').items.map((match) => match.get('port').number ?? 0);
  return (ports.length > 0 ? ports : [0]).every((port) => port === (wanted.get('port').number ?? 0));
}

function hasHosts(route: Field, wanted: Field): boolean {
  const hostsOf = (holder: Field) => holder.get('sniHosts').items.map((host) => host.string);
  const [own, asked] = [new Set(route.get('match').items.flatMap(hostsOf)), hostsOf(wanted)];
  return own.size === asked.length && [...own].every((host) => asked.includes(host));
}

const SECTIONS: readonly Section[] = [
  {
    name: 'http',
    list: 'routes',
    from: '0.9',
    pick: (routes, name) => routes.filter((route) => route.get('name').string === name.string).slice(0, 1),
  },
  {
    name: 'tls',
    list: 'tlsRoutes',
    from: '1.1',
    pick: (routes, wanted) => routes.filter((route) => hasPort(route, wanted) && hasHosts(route, wanted)),
  },
  {
    name: 'tcp',
    list: 'tcpRoutes',
    from: '1.4',
    pick: (routes, wanted) => routes.filter((route) => hasPort(route, wanted)),
  },
];

/** The route that the controller takes where the Rollout lists none. */
function implicitRoute(routes: Field, { list }: Section, rollout: Field, report: Report): readonly Field[] {
  const isHttp = routes.name === 'http';
  const managed = routingOf(rollout).get('managedRoutes');
  const isManaged = (route: Field) =>
    isHttp && managed.items.some((item) => item.get('name').string === route.get('name').string);
  const count = routes.items.filter((route) => !isManaged(route)).length;
  if (count > 1 && !holdsUnknown(managed.value)) {
    report(routes, `has ${count} routes, so the Rollout must pick some in ${list}`);
    return [];
  }
  return routes.items.filter((route) => routes.items.length === 1 || route.get('name').empty).slice(0, 1);
}

function checkDestinations(route: Field, rollout: Field, report: Report): void {
  const strategy = canaryOf(rollout);
  const rule = routingOf(rollout).at('istio.destinationRule');
  const services = [strategy.get('stableService'), strategy.get('canaryService')];
  const pingPong = [strategy.at('pingPong.pingService'), strategy.at('pingPong.pongService')];
  const byHost = strategy.get('pingPong').present && services.every((service) => service.empty) ? pingPong : services;
  const reached = route.get('route').items.map((item) => {
    const destination = item.get('destination');
    return rule.present ? destination.get('subset').string : destination.get('host').string.split('.')[0];
  });
  for (const wanted of rule.present ? [rule.get('stableSubsetName'), rule.get('canarySubsetName')] : byHost) {
    if (wanted.empty || !reached.includes(wanted.string)) {
      report(route.get('route'), `has no destination for the ${wanted.name}, which is ${wanted.shown}`);
    }
  }
}

function checkSection(routes: Field, section: Section, entry: Field, rollout: Field, report: Report): void {
  const listed = entry.get(section.list);
  if (holdsUnknown(routes.value) || holdsUnknown(listed.value)) return;
  const viaName = through(entry.get('name'), report);
  const picked = listed.items.flatMap((wanted) => {
    const found = section.pick(routes.items, wanted);
    if (found.length === 0) through(wanted, report)(routes, `has no route for ${wanted.shown}`);
    return found;
  });
  for (const route of listed.empty ? implicitRoute(routes, section, rollout, viaName) : picked) {
    checkDestinations(route, rollout, viaName);
  }
}

export const virtualServices = rolloutRule({
  id: 'argo-rollouts/virtual-service',
  from: '0.9',
  reads: [VIRTUAL_SERVICE],
  remedy: 'Make the Rollout and the VirtualService agree.',
  docs: {
    summary: 'Each Istio VirtualService exists, and the routes that the Rollout picks lead to both of its sides',
    why: 'HTTP routes are picked by name, TCP routes by port, and TLS routes by port and SNI hosts. Where the Rollout picks none, the section holds one route, not counting `managedRoutes`. A picked route has destinations for both Services, or for both subsets of the `destinationRule`.',
    example: {
      head: routedCanary('istio: {virtualService: {name: cart}}'),
      files: {
        'virtual-service.yaml': manifest(
          'networking.istio.io/v1 VirtualService',
          'cart',
          'hosts: [cart]\nhttp:\n  - route:\n      - destination: {host: cart}',
        ),
      },
    },
  },
  check(change, report) {
    const istio = routingOf(change.object).get('istio');
    if (!istio.present) return;
    const sections = SECTIONS.filter(({ from }) => change.releases['argo-rollouts'].atLeast(from));
    for (const entry of oneOrMany(istio, ['virtualService', 'virtualServices'], report)) {
      const reference = entry.get('name');
      if (!required(reference, report)) continue;
      const [name, namespace] = reference.string.split('.');
      if (name === '') report(reference, `is ${reference.shown}, but must be "name" or "name.namespace"`);
      const target = { groupKind: VIRTUAL_SERVICE, name, namespace: namespace || undefined };
      const spec = follow(reference, target, change, report)?.get('spec');
      if (!spec) continue;
      const present = sections.filter((section) => spec.get(section.name).present);
      if (present.length === 0) through(reference, report)(spec, 'has no routes');
      for (const section of present) checkSection(spec.get(section.name), section, entry, change.object, report);
    }
  },
});
