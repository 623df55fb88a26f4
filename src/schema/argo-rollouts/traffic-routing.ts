import {
  anyObject,
  boolean,
  int32,
  int64,
  list,
  map,
  named,
  object,
  optionalFrom,
  required,
  since,
  string,
  strings,
} from './notation.js';

const virtualService = object({
  name: required(string),
  routes: strings,
  tlsRoutes: since('1.1', list(object({ port: int64, sniHosts: strings }))),
  tcpRoutes: since('1.4', list(object({ port: int64 }))),
});

const destinationRule = object({
  name: required(string),
  stableSubsetName: required(string),
  canarySubsetName: required(string),
  additionalSubsetNames: since('1.9', strings),
});

const alb = object({
  ingress: optionalFrom('1.6', string),
  ingresses: since('1.6', strings),
  servicePort: required(int32),
  rootService: since('0.9', string),
  annotationPrefix: string,
  stickinessConfig: since('1.2', object({ enabled: required(boolean), durationSeconds: required(int64) })),
});

const nginx = object({
  stableIngress: optionalFrom('1.5', string),
  stableIngresses: since('1.5', strings),
  annotationPrefix: string,
  additionalIngressAnnotations: map(string),
  canaryIngressAnnotations: since('1.8', map(string)),
});

const appMesh = object({
  virtualService: object({ name: required(string), routes: strings }),
  virtualNodeGroup: object({ stableVirtualNodeRef: required(named), canaryVirtualNodeRef: required(named) }),
});

export const trafficRouting = object({
  istio: object({
    virtualService: optionalFrom('1.1', virtualService),
    virtualServices: since('1.1', list(virtualService)),
    destinationRule: since('1.0', destinationRule),
  }),
  alb: since('0.8', alb),
  nginx: since('0.8', nginx),
  smi: since('0.9', object({ rootService: string, trafficSplitName: string })),
  ambassador: since('1.0', object({ mappings: required(strings) })),
  appMesh: since('1.2', appMesh),
  traefik: since('1.3', object({ weightedTraefikServiceName: required(string) })),
  apisix: since('1.4', object({ route: object({ name: required(string), rules: strings }) })),
  plugins: since('1.5', anyObject),
  managedRoutes: since('1.3', list(named)),
  maxTrafficWeight: since('1.7', int32),
});
