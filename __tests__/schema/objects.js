// Small valid objects to vary.
export const object = (apiVersion, kind, rest = {}) => ({ apiVersion, kind, metadata: { name: 'cart' }, ...rest });

export const deployment = ({ container, pod, spec } = {}) =>
  object('apps/v1', 'Deployment', {
    spec: {
      selector: { matchLabels: { app: 'cart' } },
      template: {
        metadata: { labels: { app: 'cart' } },
        spec: { containers: [{ name: 'app', image: 'cart:1', ...container }], ...pod },
      },
      ...spec,
    },
  });

export const service = (ports) => object('v1', 'Service', { spec: { ports } });

export const CONTAINER = 'spec.template.spec.containers[0]';
