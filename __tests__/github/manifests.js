/** A valid Deployment. With `app` changed, its selector changes. `extra` holds more lines of the container. */
export function deployment({ name = 'cart', app = name, replicas = 'replicas: 2', extra = [], above = '' } = {}) {
  return `${above}apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
spec:
  ${replicas}
  selector:
    matchLabels:
      app: ${app}
  template:
    metadata:
      labels:
        app: ${app}
    spec:
      containers:
        - name: web
          image: registry.example.com/${name}:1.4.0
${extra.map((line) => `          ${line}\n`).join('')}`;
}

/** A Deployment with one finding, a misspelt field on line 7. */
export const misspelt = (name, options) => deployment({ name, replicas: 'replica: 2', ...options });

export const comments = (count) => '# A comment.\n'.repeat(count);

/** `count` files, from a function of a name. */
export function manyFiles(count, text, path = (name) => `apps/${name}.yaml`) {
  const names = Array.from({ length: count }, (_, index) => `app-${String(index).padStart(4, '0')}`);
  return Object.fromEntries(names.map((name) => [path(name), text(name)]));
}

/** A pull request that changes a selector, on line 10 of `apps/cart.yaml`. */
export const SELECTOR_CHANGE = {
  base: { 'apps/cart.yaml': deployment() },
  change: { 'apps/cart.yaml': deployment({ app: 'basket' }) },
};

export const CLAIM = `apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
`;

export const UNKNOWN_KIND = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: widget\n';
