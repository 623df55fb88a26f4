// Manifests for the rules' documentation. Each takes the lines of `spec` that the example is about.
import { example } from '../kubernetes/resources/example.js';

function manifest(group: string, kind: string, spec: string, name = 'cart'): string {
  return example(`${group}.openshift.io/v1 ${kind}`, name, `\nspec:\n${spec.replace(/^/gm, '  ')}`);
}

export const TEMPLATE = `template:
  metadata:
    labels: {app: cart}
  spec:
    containers:
      - {name: cart, image: registry.example.com/cart:1}`;

export const DOCKER_BUILD = `source:
  git: {uri: https://git.example.com/cart.git}
strategy:
  dockerStrategy: {}`;

export const deploymentConfig = (spec: string, name?: string) => manifest('apps', 'DeploymentConfig', spec, name);
export const route = (spec: string) => manifest('route', 'Route', `to: {name: cart}\n${spec}`);
export const buildConfig = (spec: string) => manifest('build', 'BuildConfig', spec);
export const imageStream = (spec: string) => manifest('image', 'ImageStream', spec);
