import { afterAll, expect, test } from '@jest/globals';
import { createProject, removeProjects } from './stand-in/project.js';

afterAll(removeProjects);

const revision = (tag) => `apiVersion: serving.knative.dev/v1alpha1
kind: Revision
metadata:
  name: cart-00001
spec:
  container:
    image: registry.example.com/cart:${tag}
`;

const podAutoscaler = (target) => `apiVersion: autoscaling.internal.knative.dev/v1alpha1
kind: PodAutoscaler
metadata:
  name: cart
spec:
  serviceName: cart
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: ${target}
`;

const route = (name) => `apiVersion: serving.knative.dev/v1alpha1
kind: Route
metadata:
  name: ${name}
spec:
  traffic:
    - configurationName: cart
      percent: 100
`;

const CONFIGURATION = `apiVersion: serving.knative.dev/v1alpha1
kind: Configuration
metadata:
  name: cart
spec:
  revisionTemplate:
    spec:
      container:
        image: registry.example.com/cart:1.0
`;

const TEMPLATE = `  template:
    metadata:
      labels:
        app: till
    spec:
      containers:
        - name: web
          image: registry.example.com/till:1.0
`;

const rollout = (weight) => `apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: till
spec:
  selector:
    matchLabels:
      app: till
  strategy:
    canary:
      steps:
        - setWeight: ${weight}
${TEMPLATE}`;

const deploymentConfig = (trigger) => `apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: till
spec:
  replicas: 1
  selector:
    app: till
  triggers:
    - type: ${trigger}
${TEMPLATE}`;

test('a pull request that breaks a rule of Knative, Argo Rollouts and OpenShift gets a comment on each line', async () => {
  const project = await createProject({
    base: {
      '.preapply.yaml': "versions:\n  knative: '0.5'\n",
      'argo/rollout.yaml': rollout(20),
      'knative/autoscaler.yaml': podAutoscaler('cart'),
      'knative/configuration.yaml': CONFIGURATION,
      'knative/revision.yaml': revision('1.0'),
      'knative/shop.yaml': route('shop'),
      'openshift/till.yaml': deploymentConfig('ConfigChange'),
    },
    change: {
      'argo/rollout.yaml': rollout(120),
      'knative/autoscaler.yaml': podAutoscaler('basket'),
      'knative/revision.yaml': revision('1.1'),
      'knative/staff.yaml': route('staff'),
      'openshift/till.yaml': deploymentConfig('ImageChange'),
    },
  });
  const run = await project.run();

  expect(project.commentedLines()).toEqual([
    'argo/rollout.yaml: - setWeight: 120',
    'knative/autoscaler.yaml: name: basket',
    'knative/revision.yaml: image: registry.example.com/cart:1.1',
    'knative/staff.yaml: - configurationName: cart',
    'openshift/till.yaml: - type: ImageChange',
  ]);
  expect(run).toMatchObject({ status: 1, outputs: { errors: '5', 'not-checked': '0' } });
  expect(project.pull.reviews).toHaveLength(1);
});
