import { dnsSubdomain, qualifiedName } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { hasFormat, forbidden, inRange, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, requiredFormat, unset } from '../../common/expect.js';
import { checkLabels } from '../../common/labels.js';
import { example } from '../example.js';
import { ipRange } from '../formats.js';
import { checkEndpointIp } from './endpoint-ip.js';
import { SERVICE_TYPES, serviceTypeOf } from './service-traits.js';

const TRAFFIC_POLICIES = ['Cluster', 'Local'];
const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
const ONLY_FOR_LOAD_BALANCERS = 'unless the type is LoadBalancer';

export const serviceType = createRule({
  id: 'kubernetes/service-type',
  kinds: ['Service'],
  remedy: "Keep to the fields of the Service's type, or change the type.",
  docs: {
    summary: 'A Service has a known type, and only the fields of that type.',
    why: 'An ExternalName Service needs a DNS name and has no cluster IP. The load balancer class, the source ranges and `allocateLoadBalancerNodePorts` belong to the type LoadBalancer. When the type changes, the server itself drops those of the old type that the update leaves as they were.',
    example: {
      head: example(
        'v1 Service',
        'cart',
        '\nspec:\n  loadBalancerSourceRanges: [10.0.0.0/8]\n  ports:\n    - port: 80',
      ),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    oneOf(spec.get('type'), report, SERVICE_TYPES);
    const type = serviceTypeOf(spec);
    if (type === undefined) return;
    if (type === 'ExternalName') checkExternalName(spec, report);
    const ranges = spec.get('loadBalancerSourceRanges');
    const annotation = object.get('metadata').get('annotations').get(SOURCE_RANGES);
    if (type === 'LoadBalancer') {
      optionalFormat(spec.get('loadBalancerClass'), report, qualifiedName);
      checkSourceRanges(ranges, annotation, report);
    } else {
      unset(ranges.empty ? annotation : ranges, report, ONLY_FOR_LOAD_BALANCERS);
      unset(spec.get('loadBalancerClass'), report, ONLY_FOR_LOAD_BALANCERS);
      unset(spec.get('allocateLoadBalancerNodePorts'), report, ONLY_FOR_LOAD_BALANCERS);
    }
  },
});

function checkExternalName(spec: Field, report: Report): void {
  const when = 'when the type is ExternalName';
  const address = spec.get('clusterIP');
  forbidden(address.empty ? spec.get('clusterIPs') : address, report, when);
  forbidden(spec.get('ipFamilies'), report, when);
  unset(spec.get('ipFamilyPolicy'), report, when);
  const test = (text: string) => dnsSubdomain.test(text.replace(/\.$/, ''));
  requiredFormat(spec.get('externalName'), report, { ...dnsSubdomain, test });
}

function checkSourceRanges(ranges: Field, annotation: Field, report: Report): void {
  const test = (text: string) => ipRange.test(text.trim());
  for (const range of ranges.items) requiredFormat(range, report, { ...ipRange, test });
  if (!ranges.empty) return;
  hasFormat(annotation, report, {
    test: (text) => text.trim() === '' || text.split(',').every(test),
    expects: 'ranges in CIDR notation, separated by commas',
  });
}

export const serviceTraffic = createRule({
  id: 'kubernetes/service-traffic',
  kinds: ['Service'],
  remedy: 'Correct or remove the setting.',
  docs: {
    summary: "A Service's selector, external addresses, session affinity and traffic policies are valid.",
    why: '`externalTrafficPolicy` needs a Service that is reachable from outside: a NodePort, a LoadBalancer or one with `externalIPs`. `healthCheckNodePort` needs a LoadBalancer whose policy is `Local`. A session lasts a day at most.',
    example: {
      head: example('v1 Service', 'cart', '\nspec:\n  externalTrafficPolicy: Local\n  ports:\n    - port: 80'),
    },
  },
  check({ object, releases }, report) {
    const spec = object.get('spec');
    checkLabels(spec.get('selector'), report);
    for (const address of spec.get('externalIPs').items) checkEndpointIp(address, report);
    oneOf(spec.get('sessionAffinity'), report, ['None', 'ClientIP']);
    if (spec.get('sessionAffinity').value === 'ClientIP') {
      inRange(spec.at('sessionAffinityConfig.clientIP.timeoutSeconds'), report, 1, 86400);
    }
    oneOf(spec.get('internalTrafficPolicy'), report, TRAFFIC_POLICIES);
    const newer = releases.kubernetes.atLeast('1.34') ? ['PreferSameZone', 'PreferSameNode'] : [];
    oneOf(spec.get('trafficDistribution'), report, ['PreferClose', ...newer]);
    checkExternalTraffic(spec, report);
    const annotations = object.get('metadata').get('annotations');
    const [mode, hints] = [annotations.get(TOPOLOGY_MODE), annotations.get(TOPOLOGY_HINTS)];
    if (mode.present && hints.present && mode.value !== hints.value) {
      report(mode, `is ${mode.shown}, but must match the annotation ${TOPOLOGY_HINTS} (${hints.shown})`);
    }
  },
});

function checkExternalTraffic(spec: Field, report: Report): void {
  const type = serviceTypeOf(spec);
  const policy = spec.get('externalTrafficPolicy');
  if (type === undefined || policy.unknown) return;
  if (type === 'ExternalName' || (type === 'ClusterIP' && spec.get('externalIPs').empty)) {
    forbidden(policy, report, 'unless the Service is a NodePort or a LoadBalancer, or has externalIPs');
  } else if (required(policy, report)) oneOf(policy, report, TRAFFIC_POLICIES);
  if (type !== 'LoadBalancer' || policy.value !== 'Local') {
    unset(spec.get('healthCheckNodePort'), report, `${ONLY_FOR_LOAD_BALANCERS} and externalTrafficPolicy is Local`);
  }
}
