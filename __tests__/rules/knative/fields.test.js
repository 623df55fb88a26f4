import { ruleTable } from '../../support/check.js';
import {
  CONTAINER,
  domainMapping,
  earlyAutoscaler,
  earlyRevision,
  mounting,
  onKnative,
  service,
  SPEC,
  withContainer,
  withFeatures,
  withSidecar,
} from './objects.js';

const severity = 'warning';
const at = (version, object) => ({ ...object, apiVersion: `serving.knative.dev/${version}` });

ruleTable('knative/api-version', {
  valid: {
    'v1beta1 while it was served': { head: at('v1beta1', service()), config: onKnative('0.18') },
    'a v1alpha1 Revision, with no version set': { head: earlyRevision() },
  },
  invalid: {
    'v1beta1 today': { head: at('v1beta1', service()), path: 'apiVersion', message: '0.18 was the last' },
    'v1 too early': { head: service(), config: onKnative('0.5'), message: 'it came with 0.9' },
    'a v1alpha1 Revision today': { head: earlyRevision(), config: onKnative('1.23'), path: 'apiVersion' },
    'a version that never was': { head: at('v1', domainMapping()), message: 'Use serving.knative.dev/v1beta1.' },
  },
});

ruleTable('knative/ignored-field', {
  valid: { 'known keys': { head: service({ template: { labels: { team: 'shop' } } }) } },
  invalid: {
    "a key in the template's metadata": {
      head: service({ template: { label: { team: 'shop' } } }),
      severity,
      path: 'spec.template.metadata.label',
    },
    'a key in an emptyDir': {
      head: service(mounting({ emptyDir: { size: '1Gi' } })),
      severity,
      path: `${SPEC}.volumes[0].emptyDir.size`,
    },
    'a key anywhere in 0.2': {
      head: earlyRevision({ replicas: 2 }),
      config: onKnative('0.2'),
      severity,
      path: 'spec.replicas',
    },
    'the namespace of a scale target, which came with 0.6': {
      head: earlyAutoscaler({
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart', namespace: 'shop' },
      }),
      config: onKnative('0.2'),
      severity,
      path: 'spec.scaleTargetRef.namespace',
    },
  },
});

const early = (release, container) => ({ head: earlyRevision({ container }), config: onKnative(release) });
const resources = { limits: { cpu: '1' } };

ruleTable('knative/unsupported-field', {
  valid: {
    'privileged: false': { head: withContainer({ securityContext: { privileged: false } }) },
    'resources in 0.5': early('0.5', { resources }),
    'empty resources in 0.2': early('0.2', { resources: {} }),
  },
  invalid: {
    'a lifecycle': { head: withContainer({ lifecycle: {} }), path: `${CONTAINER}.lifecycle` },
    'a zero that the CRD has no key for': { head: withContainer({ tty: false }), path: `${CONTAINER}.tty` },
    'privileged: true': { head: withContainer({ securityContext: { privileged: true } }), message: 'only false' },
    'a mounted token': { head: service({ automountServiceAccountToken: true }), message: 'only false' },
    'an NFS volume': {
      head: service(mounting({ nfs: { server: 'files', path: '/' } })),
      path: `${SPEC}.volumes[0].nfs`,
    },
    'sysctls, which no flag admits': {
      head: service({ securityContext: { sysctls: [{ name: 'net.core.somaxconn', value: '1' }] } }),
      path: `${SPEC}.securityContext.sysctls`,
    },
    'a field of a later release': {
      head: withContainer({ startupProbe: { tcpSocket: {} } }),
      config: onKnative('1.14'),
      message: 'before Knative 1.15',
    },
    'resources in 0.2': { ...early('0.2', { resources }), path: 'spec.container.resources' },
    'ports in 0.2': { ...early('0.2', { ports: [{ containerPort: 80 }] }), path: 'spec.container.ports' },
    'a container name in 0.5': { ...early('0.5', { name: 'web' }), path: 'spec.container.name' },
    'a field that came after 0.5': {
      ...early('0.5', { livenessProbe: { grpc: { port: 80 } } }),
      path: 'spec.container.livenessProbe.grpc',
    },
  },
});

const nodeSelector = service({ nodeSelector: { pool: 'burst' } });
const claim = (readOnly) => service(mounting({ persistentVolumeClaim: { claimName: 'cart', readOnly } }, { readOnly }));
const adding = (...add) => withContainer({ securityContext: { capabilities: { add } } });
const secure = withFeatures({ 'secure-pod-defaults': 'enabled' });
const claims = withFeatures({ 'kubernetes.podspec-persistent-volume-claim': 'enabled' });

ruleTable('knative/feature-flag', {
  valid: {
    'what is on by default': { head: service(withSidecar()) },
    'hostNetwork: false': { head: service({ hostNetwork: false }) },
    'an empty map': { head: service({ nodeSelector: {} }) },
    'a flag that is enabled': { head: claim(true), config: claims },
    'a flag for which Allowed is enough': {
      head: nodeSelector,
      config: withFeatures({ 'kubernetes.podspec-nodeselector': 'Allowed' }),
    },
    'what the secure defaults admit': { head: adding('NET_BIND_SERVICE'), config: secure },
  },
  invalid: {
    'a field whose flag is not known': { head: nodeSelector, severity, message: 'kubernetes.podspec-nodeselector' },
    'a field whose flag is known to be off': {
      head: nodeSelector,
      config: withFeatures({}),
      path: `${SPEC}.nodeSelector`,
    },
    'an empty struct': { head: service({ securityContext: {} }), severity, path: `${SPEC}.securityContext` },
    'a word that Knative passes over': {
      head: nodeSelector,
      config: withFeatures({ 'kubernetes.podspec-nodeselector': 'true' }),
    },
    'a flag for which Allowed is not enough': {
      head: claim(true),
      config: withFeatures({ 'kubernetes.podspec-persistent-volume-claim': 'allowed' }),
    },
    'a writable claim': { head: claim(false), config: claims, message: 'kubernetes.podspec-persistent-volume-write' },
    'more than the secure defaults admit': { head: adding('NET_ADMIN'), config: secure, message: 'addcapabilities' },
    'a default that is switched off': {
      head: service(withSidecar()),
      config: withFeatures({ 'multi-container': 'disabled' }),
      path: `${SPEC}.containers[1]`,
    },
    "a sidecar's probe": {
      head: service(withSidecar({ readinessProbe: { tcpSocket: { port: 81 } } })),
      severity,
      message: 'multi-container-probing',
    },
    'an emptyDir before it was on by default': {
      head: service(mounting({ emptyDir: {} })),
      config: onKnative('1.7'),
      severity,
      message: 'kubernetes.podspec-volumes-emptydir',
    },
  },
});
