import { ruleTable } from '../../support/check.js';
import { alpha, earlyRevision, earlySpec, onKnative } from './objects.js';

const configuration = { revisionTemplate: { spec: earlySpec() } };
const inMode = (modes, release = '0.5') => ({ head: alpha('Service', modes), config: onKnative(release) });
const releasing = (revisions, rolloutPercent) => inMode({ release: { revisions, rolloutPercent, configuration } });

ruleTable('knative/service-mode', {
  valid: {
    runLatest: inMode({ runLatest: { configuration } }),
    manual: inMode({ manual: {} }),
    'a release of the latest Revision': releasing(['cart-00001', '@latest'], 99),
    'a plain template from 0.6': inMode({ template: { spec: earlySpec() } }, '0.6'),
  },
  invalid: {
    'no mode': { ...inMode({}), message: 'runLatest' },
    'two modes': { ...inMode({ runLatest: { configuration }, manual: {} }), message: 'manual' },
    'no template': {
      ...inMode({ runLatest: { configuration: {} } }),
      path: 'spec.runLatest.configuration.revisionTemplate',
    },
    'pinned to nothing': { ...inMode({ pinned: { configuration } }), path: 'spec.pinned.revisionName' },
    'a release of nothing': { ...releasing([]), path: 'spec.release.revisions' },
    'a release of three': { ...releasing(['a', 'b', 'c']), path: 'spec.release.revisions[2]' },
    'a share with no candidate': { ...releasing(['a'], 10), path: 'spec.release.rolloutPercent' },
    'all of the traffic to the candidate': { ...releasing(['a', 'b'], 100), path: 'spec.release.rolloutPercent' },
    'manual from 0.7': { ...inMode({ manual: {} }, '0.7'), path: 'spec.manual' },
  },
});

const builtBy = (members, rest) =>
  earlyRevision({
    buildRef: { apiVersion: 'build.knative.dev/v1alpha1', kind: 'Build', name: 'cart', ...members },
    ...rest,
  });
const building = (build) => ({ head: alpha('Configuration', { ...configuration, build }), config: onKnative('0.5') });

ruleTable('knative/build', {
  valid: {
    'a reference beside a name': { head: builtBy({}, { buildName: 'other' }) },
    'the spec of a Build': building({ steps: [{ image: 'example.com/builder' }] }),
    'a whole object': building({ apiVersion: 'build.knative.dev/v1alpha1', kind: 'Build', spec: {} }),
  },
  invalid: {
    'no apiVersion': { head: builtBy({ apiVersion: undefined }), path: 'spec.buildRef.apiVersion' },
    'a kind with a dash': { head: builtBy({ kind: 'My-Build' }), path: 'spec.buildRef.kind' },
    'a namespace': { head: builtBy({ namespace: 'shop' }), path: 'spec.buildRef.namespace' },
    'an object without its kind': { ...building({ spec: {} }), path: 'spec.build.spec' },
    'any reference from 0.7': { head: builtBy(), config: onKnative('0.7'), path: 'spec.buildRef' },
  },
});

const probing = (readinessProbe) => ({
  head: earlyRevision({ container: { image: 'example.com/cart:1', readinessProbe } }),
  config: onKnative('0.5'),
});

ruleTable('knative/probe', {
  valid: { 'a port in the second of two handlers': probing({ httpGet: { path: '/' }, tcpSocket: { port: 80 } }) },
  invalid: { 'a port in the only handler': probing({ tcpSocket: { port: 80 } }) },
});
