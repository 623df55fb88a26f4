// Small files for the tests of scopes.
import { toYaml } from '../support/check.js';

export const IMMUTABLE = 'kubernetes/immutable-field';
export const REPOSITORY = 'https://git.example.com/shop/deploy.git';

export const deployment = ({ name = 'cart', app = 'cart', replicas = 1, annotations = {} } = {}) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  annotations: ${JSON.stringify(annotations)}
spec:
  replicas: ${replicas}
  selector:
    matchLabels:
      app: ${app}
  template:
    metadata:
      labels:
        app: ${app}
    spec:
      containers:
        - name: main
          image: shop/cart:1
`;

export const statefulSet = (size = '1Gi') => `apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
spec:
  selector:
    matchLabels:
      app: store
  template:
    metadata:
      labels:
        app: store
    spec:
      containers:
        - name: main
          image: shop/store:1
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: ${size}
`;

export const configMap = (data = {}, name = 'settings', metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});

export const under = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${directory}/${path}`, content]));

export const BASE = under('base', {
  'kustomization.yaml': { resources: ['cart.yaml', 'store.yaml'] },
  'cart.yaml': deployment(),
  'store.yaml': statefulSet(),
});

export const overlay = (name, settings = {}) => ({
  [`overlays/${name}/kustomization.yaml`]: { namespace: name, resources: ['../../base'], ...settings },
});

export const chartYaml = (more = {}) => ({ apiVersion: 'v2', name: 'shop', version: '1.0.0', ...more });

/** The files of a chart whose selector and claim come from its values. */
export const CHART = {
  'Chart.yaml': chartYaml(),
  'values.yaml': { app: 'cart', size: '1Gi', replicas: 1 },
  'templates/cart.yaml': deployment({ app: '{{ .Values.app }}', replicas: '{{ .Values.replicas }}' }),
  'templates/store.yaml': statefulSet('{{ .Values.size }}'),
};

/** A chart that prints its release and its values. */
export const ECHO_CHART = {
  'Chart.yaml': chartYaml(),
  'values.yaml': { a: 'chart', b: 'chart', c: 'chart', d: 'chart' },
  'templates/echo.yaml': `${toYaml({ apiVersion: 'v1', kind: 'ConfigMap' })}metadata:
  name: {{ .Release.Name }}
data: {{ toJson .Values }}
`,
};

const fluxObject = (apiVersion, kind, name, spec) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '10m', ...spec },
});

export const OWN_SOURCE = { kind: 'GitRepository', name: 'flux-system' };

export const fluxKustomization = (spec = {}, name = 'shop') =>
  fluxObject('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    path: './app',
    prune: true,
    sourceRef: OWN_SOURCE,
    ...spec,
  });

export const helmRelease = (spec = {}) =>
  fluxObject('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'shop', {
    ...(!spec.chartRef && { chart: { spec: { chart: './chart', sourceRef: OWN_SOURCE } } }),
    ...spec,
  });

export const fluxSource = (kind, name, spec) => fluxObject('source.toolkit.fluxcd.io/v1', kind, name, spec);

export const application = (source = {}, spec = {}, name = 'shop') => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Application',
  metadata: { name, namespace: 'argocd' },
  spec: {
    project: 'default',
    destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
    ...(!spec.sources && { source: { repoURL: REPOSITORY, path: 'app', ...source } }),
    ...spec,
  },
});

export const applicationSet = (generators, name, path, spec = {}) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'ApplicationSet',
  metadata: { name: 'shops', namespace: 'argocd' },
  spec: { generators, template: { metadata: { name }, spec: application({ path }).spec }, ...spec },
});
