import { ruleTable } from '../../support/check.js';
import {
  CONTAINER,
  earlyRevision,
  IMAGE,
  mounting,
  onKnative,
  revision,
  service,
  SPEC,
  withContainer,
  withFeatures,
  withSidecar,
} from './objects.js';

const initContainers = withFeatures({ 'kubernetes.podspec-init-containers': 'enabled' });
const sidecarProbes = withFeatures({ 'multi-container-probing': 'enabled' });

ruleTable('knative/container', {
  valid: {
    'an image for ko to build': { head: withContainer({ image: 'ko://example.com/cart' }) },
    'a registry with a port, a tag and a digest': {
      head: withContainer({ image: `localhost:5000/cart:1@sha256:${'a'.repeat(64)}` }),
    },
    'several containers without names': { head: service(withSidecar()) },
    'any image in 0.2': { head: earlyRevision({ container: { image: 'A B' } }), config: onKnative('0.2') },
  },
  invalid: {
    'no container': { head: service({ containers: [] }), path: `${SPEC}.containers` },
    'no image': { head: withContainer({ image: undefined }), path: `${CONTAINER}.image` },
    'a repository in upper case': { head: withContainer({ image: 'example.com/Cart' }), path: `${CONTAINER}.image` },
    'a short digest': { head: revision({ container: { image: 'cart@sha256:12' } }), path: 'spec.containers[0].image' },
    "the name of Knative's container": { head: withContainer({ name: 'queue-proxy' }), path: `${CONTAINER}.name` },
    'one name twice': {
      head: service({ ...withSidecar({ name: 'web' }), container: { name: 'web', ports: [{ containerPort: 80 }] } }),
      path: `${SPEC}.containers[1].name`,
    },
    'an init container with the name of a container': {
      head: service({ container: { name: 'web' }, initContainers: [{ name: 'web', image: IMAGE }] }),
      config: initContainers,
      path: `${SPEC}.initContainers[0].name`,
    },
    'a negative user': {
      head: withContainer({ securityContext: { runAsUser: -1 } }),
      path: `${CONTAINER}.securityContext.runAsUser`,
    },
    'an unknown message policy': {
      head: withContainer({ terminationMessagePolicy: 'Logs' }),
      path: `${CONTAINER}.terminationMessagePolicy`,
    },
    'a bad service account': { head: service({ serviceAccountName: 'Cart' }), path: `${SPEC}.serviceAccountName` },
    'one pull secret twice': {
      head: service({ imagePullSecrets: [{ name: 'hub' }, { name: 'hub' }] }),
      path: `${SPEC}.imagePullSecrets[1].name`,
    },
  },
});

const withVariables = (...names) => withContainer({ env: names.map((name) => ({ name })) });

ruleTable('knative/environment', {
  valid: {
    'PORT in a sidecar': { head: service(withSidecar({ env: [{ name: 'PORT' }] })) },
    'a name twice before 1.16': { head: withVariables('A', 'A'), config: onKnative('1.15') },
    'PORT in 0.5': { head: earlyRevision({ container: { env: [{ name: 'PORT' }] } }), config: onKnative('0.5') },
  },
  invalid: {
    PORT: { head: withVariables('PORT'), path: `${CONTAINER}.env[0].name`, message: 'containerPort' },
    'K_SERVICE in a sidecar': {
      head: service(withSidecar({ env: [{ name: 'K_SERVICE' }] })),
      path: `${SPEC}.containers[1].env[0].name`,
    },
    'no name': { head: withVariables(''), path: `${CONTAINER}.env[0].name` },
    'a name twice': { head: withVariables('A', 'A'), path: `${CONTAINER}.env[1].name` },
    'no source': { head: withContainer({ envFrom: [{ prefix: 'A' }] }), message: 'configMapRef' },
    'two sources': {
      head: withContainer({ envFrom: [{ configMapRef: { name: 'a' }, secretRef: { name: 'a' } }] }),
      message: 'secretRef',
    },
  },
});

const withPorts = (...ports) => withContainer({ ports });

ruleTable('knative/port', {
  valid: {
    'a name alone': { head: withPorts({ name: 'h2c' }) },
    'a port that was not yet reserved': {
      head: earlyRevision({ container: { ports: [{ containerPort: 9091 }] } }),
      config: onKnative('0.5'),
    },
  },
  invalid: {
    'two ports': { head: withPorts({ containerPort: 80 }, { containerPort: 81 }), path: `${CONTAINER}.ports[1]` },
    'a port on each container': {
      head: service(withSidecar({ ports: [{ containerPort: 81 }] })),
      path: `${SPEC}.containers[1].ports[0]`,
    },
    'several containers and no port': { head: service({ sidecars: [{ image: IMAGE }] }), path: `${CONTAINER}.ports` },
    'a reserved port': { head: withPorts({ containerPort: 9091 }), message: 'reserves' },
    'a port out of range': { head: withPorts({ containerPort: 65536 }), path: `${CONTAINER}.ports[0].containerPort` },
    UDP: { head: withPorts({ protocol: 'UDP' }), path: `${CONTAINER}.ports[0].protocol` },
    'a name that is no protocol': { head: withPorts({ name: 'http' }), path: `${CONTAINER}.ports[0].name` },
  },
});

const ready = (readinessProbe) => withContainer({ readinessProbe });
const READINESS = `${CONTAINER}.readinessProbe`;

ruleTable('knative/probe', {
  valid: {
    'a readiness probe with no handler': { head: ready({ periodSeconds: 5 }) },
    'the name of an unnamed port': { head: ready({ httpGet: { port: 'http' } }) },
    'any number as the port': { head: ready({ tcpSocket: { port: 1234 } }) },
    'a liveness timeout without a period': {
      head: withContainer({ livenessProbe: { tcpSocket: {}, timeoutSeconds: 5 } }),
    },
  },
  invalid: {
    'two handlers': { head: ready({ httpGet: {}, tcpSocket: {} }), message: 'httpGet' },
    'a liveness probe with no handler': { head: withContainer({ livenessProbe: { periodSeconds: 5 } }) },
    'a quoted number as the port': { head: ready({ httpGet: { port: '8080' } }), path: `${READINESS}.httpGet.port` },
    'a timeout without a period': { head: ready({ timeoutSeconds: 5 }), path: `${READINESS}.timeoutSeconds` },
    'a negative delay': { head: ready({ initialDelaySeconds: -1 }), path: `${READINESS}.initialDelaySeconds` },
    'any port up to 1.0': {
      head: ready({ httpGet: { port: 8080 } }),
      config: onKnative('1.0'),
      path: `${READINESS}.httpGet.port`,
    },
    "a sidecar's probe without a port": {
      head: service(withSidecar({ livenessProbe: { httpGet: { path: '/' } } })),
      config: sidecarProbes,
      path: `${SPEC}.containers[1].livenessProbe.httpGet.port`,
    },
    'a probe on an init container': {
      head: service({ initContainers: [{ image: IMAGE, livenessProbe: { exec: { command: ['true'] } } }] }),
      path: `${SPEC}.initContainers[0].livenessProbe`,
    },
  },
});

const settings = { configMap: { name: 'cart' } };
const projecting = (source) => service(mounting({ projected: { sources: [source] } }));
const VOLUME = `${SPEC}.volumes[0]`;

ruleTable('knative/volume', {
  valid: {
    'a volume in memory': { head: service(mounting({ emptyDir: { medium: 'Memory', sizeLimit: '1Gi' } })) },
    'a projected token': { head: projecting({ serviceAccountToken: { path: 'token' } }) },
    'an empty list of projections': { head: service(mounting({ projected: { sources: [] } })) },
  },
  invalid: {
    'a volume that nothing mounts': {
      head: service({ volumes: [{ name: 'data', ...settings }] }),
      path: `${VOLUME}.name`,
    },
    'no source': { head: service(mounting({})), message: 'configMap' },
    'two sources': { head: service(mounting({ ...settings, emptyDir: {} })), message: 'emptyDir' },
    'an item without a path': {
      head: service(mounting({ secret: { secretName: 'cart', items: [{ key: 'a' }] } })),
      path: `${VOLUME}.secret.items[0].path`,
    },
    'huge pages': { head: service(mounting({ emptyDir: { medium: 'HugePages' } })), path: `${VOLUME}.emptyDir.medium` },
    'no list of projections': { head: service(mounting({ projected: {} })), path: `${VOLUME}.projected.sources` },
    'a projection without a name': {
      head: projecting({ secret: {} }),
      path: `${VOLUME}.projected.sources[0].secret.name`,
    },
    'a downward item with no source': {
      head: projecting({ downwardAPI: { items: [{ path: 'a' }] } }),
      message: 'fieldRef',
    },
  },
});

const mountedAt = (mountPath) => service(mounting(settings, { mountPath }));
const MOUNT = `${CONTAINER}.volumeMounts[0]`;

ruleTable('knative/volume-mount', {
  valid: {
    '/tmp from 1.13': { head: mountedAt('/tmp'), config: onKnative('1.13') },
    'a writable mount that the webhook makes read-only': { head: service(mounting(settings, { readOnly: false })) },
  },
  invalid: {
    'an unknown volume': { head: service(mounting(settings, { name: 'other' })), path: `${MOUNT}.name` },
    'a relative path': { head: mountedAt('data'), path: `${MOUNT}.mountPath` },
    'a reserved path, once cleaned': { head: mountedAt('/etc/../dev/'), message: 'reserves' },
    '/tmp up to 1.12': { head: mountedAt('/tmp'), config: onKnative('1.12'), message: 'reserves' },
    'one path twice': {
      head: service({
        ...mounting(settings),
        container: { volumeMounts: ['/data', '/data/'].map((mountPath) => ({ name: 'data', mountPath })) },
      }),
      path: `${CONTAINER}.volumeMounts[1].mountPath`,
    },
    'a writable mount of a read-only claim': {
      head: service(mounting({ persistentVolumeClaim: { claimName: 'cart', readOnly: true } })),
      path: `${MOUNT}.readOnly`,
    },
    'a writable mount in an init container': {
      head: service({
        ...mounting(settings),
        initContainers: [{ image: IMAGE, volumeMounts: [{ name: 'data', mountPath: '/data' }] }],
      }),
      path: `${SPEC}.initContainers[0].volumeMounts[0].readOnly`,
    },
  },
});

ruleTable('knative/refused-pod', {
  valid: {
    'ports and probes that Knative completes': {
      head: withContainer({ ports: [{ name: 'h2c' }], livenessProbe: { httpGet: { path: '/' } } }),
    },
  },
  invalid: {
    'a request above its limit': {
      head: withContainer({ resources: { requests: { memory: '2Gi' }, limits: { memory: '1Gi' } } }),
      severity: 'warning',
      path: `${CONTAINER}.resources.requests.memory`,
    },
    'a container name that is no DNS label': {
      head: withContainer({ name: 'Web' }),
      severity: 'warning',
      path: `${CONTAINER}.name`,
    },
  },
});
