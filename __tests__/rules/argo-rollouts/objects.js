import { maker, specMaker } from '../kubernetes/resources/objects.js';

export { service } from '../kubernetes/resources/objects.js';

export const onRollouts = (release) => ({ versions: { 'argo-rollouts': release } });

export const selector = { matchLabels: { app: 'cart' } };

export const template = (container = {}, pod = {}, labels = { app: 'cart' }) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'cart', image: 'cart:1', ...container }], ...pod },
});

export const rollout = specMaker('argoproj.io/v1alpha1 Rollout', {
  selector,
  template: template(),
  strategy: { canary: {} },
});

export const canary = (strategy, spec) => rollout({ strategy: { canary: strategy }, ...spec });

export const blueGreen = (strategy, spec) =>
  rollout({ strategy: { blueGreen: { activeService: 'cart', ...strategy } }, ...spec });

export const routed = (trafficRouting, strategy, spec) =>
  canary({ stableService: 'cart', canaryService: 'cart-canary', trafficRouting, ...strategy }, spec);

/** A Rollout that takes its template and its selector from a workload named `cart`. */
export const referring = (reference, spec) =>
  rollout({
    selector: undefined,
    template: undefined,
    workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart', ...reference },
    ...spec,
  });

export const deployment = specMaker('apps/v1 Deployment', { selector, template: template() });
export const podTemplate = maker('v1 PodTemplate', { template: template() });

export const metric = (fields) => ({ name: 'errors', provider: { web: { url: 'https://example.com' } }, ...fields });
export const analysisTemplate = specMaker('argoproj.io/v1alpha1 AnalysisTemplate', { metrics: [metric()] });
export const clusterTemplate = specMaker('argoproj.io/v1alpha1 ClusterAnalysisTemplate', { metrics: [metric()] });

export const CANARY = 'spec.strategy.canary';
export const ROUTING = `${CANARY}.trafficRouting`;
