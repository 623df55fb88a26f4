// An address or a port that the cluster allocates is left absent, as git cannot know it.
import { clone, isObject, sameJson, type Json, type JsonObject } from '../../../manifest/json.js';
import { isUnknown } from '../../../manifest/unknown.js';
import type { DefaultsContext } from '../../defaults.js';

const DEFAULT_SESSION_SECONDS = 3 * 60 * 60;

const listIn = (value: Json | undefined) => (Array.isArray(value) ? value : []);
const portsOf = (spec: JsonObject) => listIn(spec.ports).filter(isObject);

const isLoadBalancer = (spec: JsonObject) => spec.type === 'LoadBalancer';
const hasClusterIp = (spec: JsonObject) => spec.type !== 'ExternalName';
const hasNodePorts = (spec: JsonObject) => spec.type === 'NodePort' || isLoadBalancer(spec);
const hasHealthCheck = (spec: JsonObject) => isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local';
const isExternal = (spec: JsonObject) =>
  hasNodePorts(spec) ||
  (spec.type === 'ClusterIP' && (listIn(spec.externalIPs).length > 0 || isUnknown(spec.externalIPs)));

export function defaultService(spec: JsonObject): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  else if (spec.sessionAffinity === 'ClientIP') {
    const config = (spec.sessionAffinityConfig ??= {});
    const clientIp = isObject(config) ? (config.clientIP ??= {}) : undefined;
    if (isObject(clientIp)) clientIp.timeoutSeconds ??= DEFAULT_SESSION_SECONDS;
  }
  for (const port of portsOf(spec)) {
    port.protocol ??= 'TCP';
    if (!port.targetPort && port.port !== undefined) port.targetPort = port.port;
  }
  if (isExternal(spec)) spec.externalTrafficPolicy ??= 'Cluster';
  if (hasClusterIp(spec)) spec.internalTrafficPolicy ??= 'Cluster';
  if (isLoadBalancer(spec)) spec.allocateLoadBalancerNodePorts ??= true;
}

export function prepareService({ spec }: JsonObject, { live, release }: DefaultsContext): void {
  if (!isObject(spec)) return;
  const old = isObject(live?.spec) ? live.spec : undefined;
  // Its feature gate is on by default from 1.31.
  if (!release.atLeast('1.31')) delete spec.trafficDistribution;
  if (old) keepAllocated(spec, old);
  const addressesUntouched = old && sameJson(old.clusterIPs, spec.clusterIPs) && old.clusterIP !== spec.clusterIP;
  if (spec.clusterIP !== undefined && (listIn(spec.clusterIPs).length === 0 || addressesUntouched)) {
    spec.clusterIPs = [spec.clusterIP];
  } else if (addressesUntouched) delete spec.clusterIPs;
  if (hasClusterIp(spec)) settleFamilies(spec, old);
  if (old) dropLeftovers(spec, old);
}

/** An update that leaves out an address or a node port keeps the live one. */
function keepAllocated(spec: JsonObject, old: JsonObject): void {
  const keep = (key: string) => {
    if (old[key] !== undefined) spec[key] = clone(old[key]);
  };
  if (hasClusterIp(old) && hasClusterIp(spec)) {
    if (spec.clusterIP === undefined) keep('clusterIP');
    if (listIn(spec.clusterIPs).length === 0) keep('clusterIPs');
  }
  if (hasHealthCheck(old) && hasHealthCheck(spec) && spec.healthCheckNodePort === undefined)
    keep('healthCheckNodePort');
  if (!hasNodePorts(old) || !hasNodePorts(spec)) return;
  const taken = new Set(portsOf(spec).map((port) => port.nodePort));
  const byName = new Map(portsOf(old).map((port) => [port.name, port.nodePort]));
  for (const port of portsOf(spec)) {
    const held = byName.get(port.name);
    if (held !== undefined && !taken.has(held)) port.nodePort ??= held;
  }
}

function settleFamilies(spec: JsonObject, old: JsonObject | undefined): void {
  const selectsPods = isUnknown(spec.selector) || (isObject(spec.selector) && Object.keys(spec.selector).length > 0);
  const takesAnyFamily = spec.clusterIP === 'None' && !selectsPods;
  spec.ipFamilyPolicy ??= old?.ipFamilyPolicy ?? (takesAnyFamily ? 'RequireDualStack' : 'SingleStack');
  if (!old || spec.ipFamilyPolicy !== 'SingleStack') return;
  // Going back to one family gives up the second item of each list that the update leaves as it was.
  for (const key of ['clusterIPs', 'ipFamilies']) {
    if (listIn(spec[key]).length > 1 && sameJson(old[key], spec[key])) spec[key] = listIn(spec[key]).slice(0, 1);
  }
}

/** When the type changes, the fields of the old type go, unless the update changes them too. */
function dropLeftovers(spec: JsonObject, old: JsonObject): void {
  const loses = (trait: (spec: JsonObject) => boolean) => trait(old) && !trait(spec);
  const dropUnchanged = (...keys: string[]) => {
    if (keys.every((key) => sameJson(old[key], spec[key]))) for (const key of keys) delete spec[key];
  };
  if (loses(hasClusterIp)) {
    dropUnchanged('clusterIP', 'clusterIPs');
    dropUnchanged('ipFamilies');
    dropUnchanged('ipFamilyPolicy');
    dropUnchanged('internalTrafficPolicy');
  }
  if (loses(hasNodePorts)) {
    const held = new Set([undefined, ...portsOf(old).map((port) => port.nodePort)]);
    if (portsOf(spec).every((port) => held.has(port.nodePort))) for (const port of portsOf(spec)) delete port.nodePort;
  }
  if (loses(hasHealthCheck)) dropUnchanged('healthCheckNodePort');
  if (loses(isLoadBalancer)) {
    dropUnchanged('allocateLoadBalancerNodePorts');
    dropUnchanged('loadBalancerClass');
  }
  if (loses(isExternal)) dropUnchanged('externalTrafficPolicy');
}
