import { ruleTable } from '../../support/check.js';
import { configuration, domainMapping, onKnative, revision, route, service, withFeatures } from './objects.js';

const severity = 'warning';
const splitting = (...traffic) => service({ traffic });
const all = (target) => ({ ...target, percent: 100 });
const toCart = all({ configurationName: 'cart' });
const toRevision = (revisionName) => all({ revisionName });

ruleTable('knative/traffic', {
  valid: {
    'a Service with an empty list': { head: splitting() },
    'a tag without a share': { head: splitting(all(), { revisionName: 'cart-v1', tag: 'old' }) },
    'one Revision twice': { head: route([50, 50].map((percent) => ({ revisionName: 'cart-v1', percent }))) },
  },
  invalid: {
    'a Route with an empty list': { head: route([]), path: 'spec.traffic' },
    '110 percent': { head: splitting(all(), { percent: 10 }), path: 'spec.traffic', message: 'adds up to 110' },
    'a negative share': { head: splitting(all(), { percent: 10 }, { percent: -10 }), path: 'spec.traffic[2].percent' },
    'a tag twice': { head: splitting(all({ tag: 'live' }), { tag: 'live' }), path: 'spec.traffic[1].tag' },
    'a tag that starts with a digit': { head: splitting(all({ tag: '1st' })), path: 'spec.traffic[0].tag' },
    'a name with a space': { head: splitting(toRevision('cart 1')), path: 'spec.traffic[0].revisionName' },
    'a Configuration in a Service': { head: splitting(toCart), path: 'spec.traffic[0].configurationName' },
    'a target that names nothing': { head: route([all()]), message: 'configurationName' },
    'a target that names both': { head: route([{ ...toCart, revisionName: 'cart-v1' }]), message: 'revisionName' },
    'the latest Revision, by name': {
      head: splitting(all({ revisionName: 'cart-v1', latestRevision: true })),
      path: 'spec.traffic[0].latestRevision',
    },
    'neither a name nor the latest': {
      head: splitting(all({ latestRevision: false })),
      path: 'spec.traffic[0].latestRevision',
    },
    'a URL': { head: splitting(all({ url: 'https://cart.example.com' })), path: 'spec.traffic[0].url' },
  },
});

/** The change deletes `target`, and leaves the file of `referrer` alone. */
const deleting = (target, referrer) => ({ base: target, context: referrer, message: 'which this change deletes' });

ruleTable('knative/missing-target', {
  valid: {
    'a Revision that is not in git': { head: route([toRevision('cart-00001')]) },
    'the Configuration that a Service makes': { head: route([toCart]), context: service() },
    'a Configuration that gives way to a Service': { base: configuration(), head: service(), context: route([toCart]) },
    'the Kubernetes Service that a Service makes': { head: domainMapping({ apiVersion: 'v1' }), context: service() },
    'a target of another system': { head: domainMapping({ apiVersion: 'eventing.knative.dev/v1', kind: 'Broker' }) },
  },
  invalid: {
    'a Configuration that is not in git': {
      head: route([toCart]),
      severity,
      path: 'spec.traffic[0].configurationName',
    },
    'a Service that is not in git': { head: domainMapping(), severity, path: 'spec.ref.name' },
    'a deleted Configuration': deleting(configuration(), route([toCart])),
    'a deleted Revision': deleting(revision(), route([toRevision('cart-00001')])),
    'a deleted Service that a Route needs': deleting(service(), route([toCart])),
    'a deleted Service that a DomainMapping needs': deleting(service(), domainMapping()),
  },
});

const rival = (target, metadata) => route([target], { name: 'admin', ...metadata });
const beside = (context, head, release = '0.9') => ({ context, head, config: onKnative(release) });

ruleTable('knative/route-conflict', {
  valid: {
    'one Route with two targets': beside(undefined, route([toCart, { revisionName: 'cart-00001' }])),
    'another namespace': beside(route([toCart]), rival(toCart, { namespace: 'admin' })),
    'a Route that replaces another': { base: route([toCart]), head: rival(toCart), config: onKnative('0.9') },
    'a shared target today': { context: route([toCart]), head: rival(toCart) },
    'a shared target where the flag is on': {
      ...beside(route([toCart]), rival(toCart)),
      config: { ...onKnative('0.18'), ...withFeatures({ 'responsive-revision-gc': 'enabled' }) },
    },
  },
  invalid: {
    'one Configuration': { ...beside(route([toCart]), rival(toCart)), message: 'which Route "front" also uses' },
    'one Revision': { ...beside(route([toRevision('blue')]), rival(toRevision('blue'))), message: 'Revision "blue"' },
    'two Revisions of one Configuration': {
      ...beside(route([toRevision('cart-00001')]), rival(toRevision('cart-00002'))),
      message: 'Configuration "cart"',
    },
    "a Service's own Route": { ...beside(service(), rival(toCart)), message: 'which Service "cart" also uses' },
    'a Revision whose Configuration is a guess': {
      ...beside(service(), rival(toRevision('cart-blue'))),
      severity,
      message: 'which Configuration made the Revision',
    },
    'a shared target where the flag is not known': {
      ...beside(route([toCart]), rival(toCart), '0.18'),
      severity,
      message: 'responsive-revision-gc',
    },
  },
});

ruleTable('knative/domain-mapping', {
  valid: {
    'its own namespace': { head: domainMapping({ namespace: 'shop' }) },
  },
  invalid: {
    "a name under the cluster's domain": {
      head: domainMapping({}, { name: 'cart.svc.cluster.local' }),
      path: 'metadata.name',
    },
    'no kind': { head: domainMapping({ kind: undefined }), path: 'spec.ref.kind' },
    'a group': { head: domainMapping({ group: 'serving.knative.dev' }), path: 'spec.ref.group' },
    'another namespace': { head: domainMapping({ namespace: 'admin' }), path: 'spec.ref.namespace' },
    'a namespace where its own is not known': {
      head: domainMapping({ namespace: 'shop' }, { namespace: undefined }),
      severity,
      path: 'spec.ref.namespace',
    },
  },
});
