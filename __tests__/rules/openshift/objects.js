import { template } from '../argo-rollouts/objects.js';
import { specMaker } from '../kubernetes/resources/objects.js';

export { template };

export const onOpenShift = (openshift) => ({ versions: { openshift } });
export const clientSide = { apply: 'client-side' };

export const deploymentConfig = specMaker('apps.openshift.io/v1 DeploymentConfig', { template: template() });
export const rolling = (rollingParams, spec) => deploymentConfig({ strategy: { rollingParams }, ...spec });

export const streamTag = (name, namespace) => ({ kind: 'ImageStreamTag', name, namespace });
export const dockerImage = (name, namespace) => ({ kind: 'DockerImage', name, namespace });

export const imageTrigger = (params) => ({
  type: 'ImageChange',
  imageChangeParams: { automatic: true, containerNames: ['cart'], from: streamTag('cart:latest'), ...params },
});
