// Manifests for the rules' documentation.
import { example } from '../kubernetes/resources/example.js';

export function manifest(type: string, name: string, spec: string): string {
  return example(type, name, `\nspec:\n${spec.replace(/^/gm, '  ')}`);
}

export const WORKLOAD = `selector:
  matchLabels: {app: cart}
template:
  metadata:
    labels: {app: cart}
  spec:
    containers:
      - {name: cart, image: registry.example.com/cart:1}`;

export const rollout = (spec: string) => manifest('argoproj.io/v1alpha1 Rollout', 'cart', spec);

/** A Rollout with these lines in its canary strategy. */
export const canary = (lines: string) => rollout(`${WORKLOAD}\nstrategy:\n  canary:\n${lines.replace(/^/gm, '    ')}`);

export const routedCanary = (router: string) =>
  canary(`stableService: cart\ncanaryService: cart-canary\ntrafficRouting:\n  ${router}`);

export const analysisTemplate = (spec: string) => manifest('argoproj.io/v1alpha1 AnalysisTemplate', 'errors', spec);

export const PROVIDER = 'provider: {web: {url: "https://metrics.example.com/errors"}}';
