import type { Field } from '../../../manifest/field.js';
import { required } from '../../expect.js';
import { follow } from '../../references.js';
import type { Report } from '../../rule.js';
import { manifest, routedCanary } from '../examples.js';
import { rolloutRule, routingOf, through } from '../rule.js';

const MAPPING = 'getambassador.io/Mapping';
const MESH_SERVICE = 'appmesh.k8s.aws/VirtualService';
const MESH_ROUTER = 'appmesh.k8s.aws/VirtualRouter';
const ROUTE_TYPES = ['httpRoute', 'tcpRoute', 'http2Route', 'grpcRoute'];

export const ambassadorMappings = rolloutRule({
  id: 'argo-rollouts/ambassador-mapping',
  from: '1.0',
  reads: [MAPPING],
  remedy: 'Name at least one Mapping, and leave the weights to the controller.',
  docs: {
    summary: 'Each Ambassador Mapping exists and has no weight',
    why: 'The controller copies the Mapping for the canary, and sets the weight on the copy.',
    example: {
      head: routedCanary('ambassador: {mappings: [cart]}'),
      files: {
        'mapping.yaml': manifest('getambassador.io/v2 Mapping', 'cart', 'prefix: /\nservice: cart\nweight: 20'),
      },
    },
  },
  check(change, report) {
    const names = routingOf(change.object).at('ambassador.mappings');
    if (!names.present || !required(names, report)) return;
    for (const name of names.items) {
      if (!required(name, report)) continue;
      const weight = follow(name, { groupKind: MAPPING }, change, report)?.at('spec.weight');
      if (weight?.number) through(name, report)(weight, `is ${weight.shown}, but must not be set`);
    }
  },
});

function checkMeshRoutes(routes: Field, report: Report): void {
  if (routes.items.length === 0) report(routes, 'must list at least one route');
  for (const route of routes.items) {
    const type = ROUTE_TYPES.find((name) => route.get(name).present);
    const targets = route.at([type ?? '', 'action', 'weightedTargets']);
    if (!type) report(route, 'is no httpRoute, http2Route, grpcRoute or tcpRoute');
    else if (targets.items.length !== 2) report(targets, `must be exactly 2, not ${targets.items.length}`);
  }
}

export const appMesh = rolloutRule({
  id: 'argo-rollouts/app-mesh',
  from: '1.2',
  reads: [MESH_SERVICE, MESH_ROUTER],
  remedy: 'Name a VirtualService whose VirtualRouter has two targets on each route.',
  docs: {
    summary: 'The App Mesh VirtualService has a VirtualRouter with two targets on each route',
    why: 'One target is the stable node and one the canary; the controller shifts the weight between them.',
    example: { head: routedCanary('appMesh: {}') },
  },
  check(change, report) {
    const mesh = routingOf(change.object).get('appMesh');
    const name = mesh.at('virtualService.name');
    if (!mesh.present || !required(mesh.get('virtualService'), report) || !required(name, report)) return;
    const reference = follow(name, { groupKind: MESH_SERVICE }, change, report)?.at(
      'spec.provider.virtualRouter.virtualRouterRef',
    );
    const viaName = through(name, report);
    if (!reference || !required(reference.get('name'), viaName) || reference.get('namespace').unknown) return;
    const target = { groupKind: MESH_ROUTER, namespace: reference.get('namespace').string || undefined };
    const router = follow(reference.get('name'), target, change, viaName);
    if (router) checkMeshRoutes(router.at('spec.routes'), viaName);
  },
});
