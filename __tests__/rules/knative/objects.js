export const IMAGE = 'example.com/cart:1.0';
export const SPEC = 'spec.template.spec';
export const CONTAINER = `${SPEC}.containers[0]`;

export const onKnative = (knative) => ({ versions: { knative } });
export const withFeatures = (features) => ({ knative: { 'config-features': features } });

const maker =
  (kind, apiVersion, name = 'cart') =>
  (spec, metadata) => ({ apiVersion, kind, metadata: { name, namespace: 'shop', ...metadata }, spec });
const V1 = 'serving.knative.dev/v1';

/** A Revision's spec. `container` goes into its first container, and `sidecars` follow that one. */
export function pod({ container, sidecars = [], ...rest } = {}) {
  return { containers: [{ image: IMAGE, ...container }, ...sidecars], ...rest };
}

/** `template` is the template's metadata. All other keys are those of `pod`. */
export function service({ metadata, template, traffic, ...spec } = {}) {
  return maker('Service', V1)({ template: { metadata: template, spec: pod(spec) }, traffic }, metadata);
}

export const configuration = (parts) => ({ ...service(parts), kind: 'Configuration' });
export const withContainer = (container) => service({ container });
export const revision = ({ metadata, ...spec } = {}) => maker('Revision', V1, 'cart-00001')(pod(spec), metadata);
export const route = (traffic, metadata) => maker('Route', V1, 'front')({ traffic }, metadata);

export const alpha = (kind, spec, metadata) => maker(kind, `${V1}alpha1`)(spec, metadata);
export const earlySpec = ({ container, ...rest } = {}) => ({ container: { image: IMAGE, ...container }, ...rest });
export const earlyRevision = ({ metadata, ...spec } = {}) => alpha('Revision', earlySpec(spec), metadata);

export function autoscaler({ metadata, ...spec } = {}) {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart' };
  const make = maker('PodAutoscaler', 'autoscaling.internal.knative.dev/v1alpha1');
  return make({ scaleTargetRef, protocolType: 'http1', ...spec }, metadata);
}

export const earlyAutoscaler = (parts) => autoscaler({ serviceName: 'cart', ...parts });

export function domainMapping(ref, metadata) {
  const make = maker('DomainMapping', `${V1}beta1`, 'cart.example.com');
  return make({ ref: { apiVersion: V1, kind: 'Service', name: 'cart', ...ref } }, metadata);
}

/** Metadata whose annotations are `values`, each key under `prefix`. */
export function annotated(prefix, values) {
  const entries = Object.entries(values).map(([key, value]) => [`${prefix}/${key}`, value]);
  return { annotations: Object.fromEntries(entries) };
}

export const scaled = (values) => annotated('autoscaling.knative.dev', values);

/** The parts of a pod that has one volume, and mounts it. */
export function mounting(source, mount) {
  return {
    volumes: [{ name: 'data', ...source }],
    container: { volumeMounts: [{ name: 'data', mountPath: '/data', ...mount }] },
  };
}

/** The parts of a pod that has a second container. */
export function withSidecar(sidecar) {
  return { container: { ports: [{ containerPort: 8080 }] }, sidecars: [{ image: IMAGE, ...sidecar }] };
}
