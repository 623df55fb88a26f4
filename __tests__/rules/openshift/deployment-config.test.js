import { ruleTable } from '../../support/check.js';
import { clientSide, deploymentConfig, dockerImage, imageTrigger, rolling, streamTag, template } from './objects.js';

const severity = 'warning';
const ROLLING = 'spec.strategy.rollingParams';
const labelled = (labels, spec) => deploymentConfig({ template: template({}, {}, labels), ...spec });
const withStrategy = (strategy, spec) => deploymentConfig({ strategy, ...spec });

ruleTable('openshift/deployment-config-spec', {
  valid: {
    'a selector that is left to its default': { head: deploymentConfig() },
    'a label that changes together with the selector': {
      base: deploymentConfig(),
      head: labelled({ app: 'basket' }, { selector: { app: 'basket' } }),
      config: clientSide,
    },
    'a label that is added': { base: deploymentConfig(), head: labelled({ app: 'cart', tier: 'web' }) },
  },
  invalid: {
    'no template': { head: deploymentConfig({ template: undefined }), path: 'spec.template' },
    'neither labels nor a selector': { head: labelled({}), path: 'spec.selector' },
    'a selector that misses the pods': {
      head: deploymentConfig({ selector: { app: 'basket' } }),
      message: 'the same label',
    },
    'a change to a label that the selector took over': {
      base: deploymentConfig(),
      head: labelled({ app: 'basket' }),
      config: clientSide,
      path: 'spec.template.metadata.labels.app',
      message: 'when the object was created',
    },
    ...Object.fromEntries(
      ['replicas', 'minReadySeconds', 'revisionHistoryLimit'].map((count) => [
        `a negative ${count}`,
        { head: deploymentConfig({ [count]: -1 }), path: `spec.${count}` },
      ]),
    ),
  },
});

const withPod = (container, pod, triggers) => deploymentConfig({ template: template(container, pod), triggers });
const CONTAINER = 'spec.template.spec.containers[0]';

ruleTable('openshift/deployment-config-template', {
  valid: {
    'no image where a trigger supplies it': { head: withPod({ image: undefined }, {}, [imageTrigger()]) },
    'a space for an image': { head: withPod({ image: ' ' }) },
    'one variable twice': { head: withPod({ env: [{ name: 'A' }, { name: 'A' }] }), config: clientSide },
  },
  invalid: {
    'no image and no trigger': { head: withPod({ image: undefined }), path: `${CONTAINER}.image` },
    'no image in an init container that a trigger names': {
      head: withPod({}, { initContainers: [{ name: 'setup' }] }, [imageTrigger({ containerNames: ['setup'] })]),
      path: 'spec.template.spec.initContainers[0].image',
    },
    'a variable that only Kubernetes allows': {
      head: withPod({ env: [{ name: '2FA' }] }),
      path: `${CONTAINER}.env[0].name`,
    },
    'a pod that never restarts': {
      head: withPod({}, { restartPolicy: 'Never' }),
      path: 'spec.template.spec.restartPolicy',
    },
    'a pod with a deadline': {
      head: withPod({}, { activeDeadlineSeconds: 60 }),
      path: 'spec.template.spec.activeDeadlineSeconds',
    },
  },
});

const triggered = (...triggers) => deploymentConfig({ triggers });
const following = (from) => triggered(imageTrigger({ from }));
const PARAMS = 'spec.triggers[0].imageChangeParams';

ruleTable('openshift/deployment-config-triggers', {
  valid: {
    'no trigger': { head: triggered() },
    'one trigger twice': { head: triggered({ type: 'ConfigChange' }, { type: 'ConfigChange' }) },
    'a tag without its kind': { head: following({ name: 'cart:1' }) },
    'a stream, which stands for its latest tag': { head: following({ kind: 'ImageStream', name: 'cart' }) },
  },
  invalid: {
    'no type': { head: triggered({}), path: 'spec.triggers[0].type' },
    'no parameters': { head: triggered({ type: 'ImageChange' }), path: PARAMS },
    'no containers': { head: triggered(imageTrigger({ containerNames: [] })), path: `${PARAMS}.containerNames` },
    'an image of a registry': { head: following(dockerImage('cart:1')), path: `${PARAMS}.from.kind` },
    'a stream without a tag': { head: following(streamTag('cart')), path: `${PARAMS}.from.name` },
    'a malformed namespace': { head: following(streamTag('cart:1', 'Shop')), path: `${PARAMS}.from.namespace` },
    'an unknown type': { head: triggered({ type: 'Manual' }), message: 'never fires', severity },
    'an unknown container': {
      head: triggered(imageTrigger({ containerNames: ['basket'] })),
      path: `${PARAMS}.containerNames[0]`,
      severity,
    },
  },
});

ruleTable('openshift/deployment-config-strategy', {
  valid: {
    'no surge, beside which 25% may be unavailable': { head: rolling({ maxSurge: 0 }) },
    'a surge over 100%': { head: rolling({ maxSurge: '200%' }) },
    'bad parameters of another type': {
      head: withStrategy({ type: 'Recreate', rollingParams: { intervalSeconds: 0 } }),
    },
    'a custom strategy': { head: withStrategy({ type: 'Custom', customParams: {} }) },
  },
  invalid: {
    'a type in lower case': { head: withStrategy({ type: 'rolling' }), path: 'spec.strategy.type' },
    'Custom without parameters': { head: withStrategy({ type: 'Custom' }), path: 'spec.strategy.customParams' },
    'a dotted variable, whatever the type': {
      head: withStrategy({ customParams: { environment: [{ name: 'a.b' }] } }),
      path: 'spec.strategy.customParams.environment[0].name',
    },
    'an interval of 0': { head: rolling({ intervalSeconds: 0 }), path: `${ROLLING}.intervalSeconds` },
    'a count in quotes': { head: rolling({ maxSurge: '1' }), path: `${ROLLING}.maxSurge` },
    'more than 100% unavailable': { head: rolling({ maxUnavailable: '101%' }), path: `${ROLLING}.maxUnavailable` },
    'two zeros': { head: rolling({ maxSurge: '0%', maxUnavailable: 0 }), path: `${ROLLING}.maxUnavailable` },
    'a zero beside a stored zero': {
      base: rolling({ maxSurge: 1 }),
      head: rolling({ maxSurge: 0 }),
      config: clientSide,
      path: `${ROLLING}.maxSurge`,
      message: 'stored earlier',
    },
    'a request above its limit': { head: withStrategy({ resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }) },
    'a malformed label': { head: withStrategy({ labels: { app: 'a b' } }), path: 'spec.strategy.labels.app' },
  },
});

const slowRecreate = withStrategy(
  { type: 'Recreate', recreateParams: { timeoutSeconds: 1200 } },
  { minReadySeconds: 900 },
);

ruleTable('openshift/deployment-config-deadlines', {
  valid: {
    'a wait just below the default timeout': { head: deploymentConfig({ minReadySeconds: 599 }) },
    'a long wait under a longer timeout': { head: slowRecreate },
  },
  invalid: {
    'a wait as long as the default timeout': {
      head: deploymentConfig({ minReadySeconds: 600 }),
      path: 'spec.minReadySeconds',
      message: 'the default',
    },
    'a wait past the timeout that Rolling left behind': {
      base: deploymentConfig(),
      head: slowRecreate,
      config: clientSide,
      path: 'spec.minReadySeconds',
      message: 'Set spec.strategy.rollingParams to null',
    },
    'a long wait where there is no timeout': {
      head: withStrategy({ type: 'Custom', customParams: {} }, { minReadySeconds: 600 }),
      path: 'spec.minReadySeconds',
    },
    'a deadline as long as the timeout': {
      head: withStrategy({ activeDeadlineSeconds: 600 }),
      path: 'spec.strategy.activeDeadlineSeconds',
    },
    'a timeout past the default deadline': {
      head: rolling({ timeoutSeconds: 21600 }),
      path: `${ROLLING}.timeoutSeconds`,
    },
  },
});

const hook = (fields, spec) => rolling({ pre: { failurePolicy: 'Abort', ...fields } }, spec);
const running = (fields) => ({ execNewPod: { command: ['migrate'], ...fields } });
const tagging = (fields) => ({ tagImages: [{ to: streamTag('cart:live'), ...fields }] });
const twoContainers = template({}, { containers: ['cart', 'proxy'].map((name) => ({ name, image: name })) });
const HOOK = `${ROLLING}.pre`;

ruleTable('openshift/deployment-config-hooks', {
  valid: {
    'a pod like the only container': { head: hook(running()) },
    'tagging the only container': { head: hook(tagging()) },
    'any failure policy': { head: hook({ ...running(), failurePolicy: 'Whatever' }) },
  },
  invalid: {
    'no failure policy': { head: hook({ ...running(), failurePolicy: undefined }), path: `${HOOK}.failurePolicy` },
    'nothing to do': { head: hook({}), path: HOOK },
    'nothing to do in the middle': {
      head: withStrategy({ type: 'Recreate', recreateParams: { mid: { failurePolicy: 'Abort' } } }),
      path: 'spec.strategy.recreateParams.mid',
    },
    'two things to do': { head: hook({ ...running(), ...tagging() }), path: `${HOOK}.tagImages` },
    'no command': { head: hook(running({ command: [] })), path: `${HOOK}.execNewPod.command` },
    'no container where there are two': {
      head: hook(running(), { template: twoContainers }),
      path: `${HOOK}.execNewPod.containerName`,
    },
    'a blank volume': { head: hook(running({ volumes: [''] })), path: `${HOOK}.execNewPod.volumes[0]` },
    'a variable with a dash': {
      head: hook(running({ env: [{ name: 'A-B' }] })),
      path: `${HOOK}.execNewPod.env[0].name`,
    },
    'a pod like an unknown container': { head: hook(running({ containerName: 'basket' })), severity },
    'tagging an unknown container': {
      head: hook(tagging({ containerName: 'basket' })),
      path: `${HOOK}.tagImages[0].containerName`,
    },
    'tagging into a registry': {
      head: hook(tagging({ to: dockerImage('cart') })),
      path: `${HOOK}.tagImages[0].to.kind`,
    },
    'tagging an image that a trigger supplies': {
      head: hook(tagging(), { template: template({ image: undefined }), triggers: [imageTrigger()] }),
      path: `${HOOK}.tagImages[0].containerName`,
    },
  },
});

const withNameOf = (length) => deploymentConfig({}, { name: 'a'.repeat(length) });

ruleTable('openshift/name-too-long-to-deploy', {
  valid: { 'room for two digits': { head: withNameOf(60) } },
  invalid: {
    'room for one digit': { head: withNameOf(61), path: 'metadata.name', message: 'first nine', severity },
    'no room': { head: withNameOf(62), path: 'metadata.name', message: 'nothing deploys', severity },
  },
});

const DEPLOYMENT_NAME = { 'openshift.io/deployment.name': 'cart' };

ruleTable('openshift/reserved-metadata', {
  valid: { 'its own name, as oc writes it': { head: labelled({ deploymentconfig: 'cart' }) } },
  invalid: {
    'another name': {
      head: labelled({ deploymentconfig: 'basket' }),
      path: 'spec.template.metadata.labels.deploymentconfig',
      severity,
    },
    'the label of a deployment': {
      head: labelled({ deployment: 'cart' }),
      path: 'spec.template.metadata.labels.deployment',
      severity,
    },
    'an annotation of the pods': {
      head: deploymentConfig({
        template: { ...template(), metadata: { labels: { app: 'cart' }, annotations: DEPLOYMENT_NAME } },
      }),
      severity,
    },
    'a label of the ReplicationController': {
      head: deploymentConfig({}, { labels: { 'openshift.io/deployment-config.name': 'basket' } }),
      severity,
    },
    'a label of the deployer pod': {
      head: withStrategy({ labels: { 'openshift.io/deployer-pod-for.name': 'cart' } }),
      severity,
    },
    'an annotation of the deployer pod': { head: withStrategy({ annotations: DEPLOYMENT_NAME }), severity },
  },
});
