import { expect } from '@jest/globals';
import { deploymentConfig, imageTrigger, rolling, streamTag, template } from '../rules/openshift/objects.js';
import { forecastTable } from '../support/forecast.js';

const newImage = { template: template({ image: 'cart:2' }) };
const newArgs = { template: template({ args: ['--fast'] }) };
const IMAGE = 'spec.template.spec.containers[0].image changes from "cart:1" to "cart:2"';
const DEPLOYS = `The ConfigChange trigger starts a deployment because ${IMAGE}.`;
const CLEANUP = 'Old deployments beyond the newest 10 are deleted.';
const GRADUALLY = `Pods are replaced gradually, with up to 1 extra pod and none unavailable. ${CLEANUP}`;
const BY_HAND = 'nothing deploys until someone runs "oc rollout latest".';
const NOTHING = 'No trigger fires, and nothing deploys.';

const config = (spec) => deploymentConfig({ replicas: 3, ...spec });
const edit = (before, after) => ({ base: config(before), head: config({ ...before, ...after }) });
const following = (params) => ({ triggers: [imageTrigger(params)] });

forecastTable('DeploymentConfig', {
  'a new one': [{ head: config() }, 'The ConfigChange trigger starts the first deployment of 3 pods.'],
  'a new one without replicas': [
    { head: deploymentConfig() },
    'The ConfigChange trigger starts the first deployment.',
    'With no spec.replicas it runs no pod until it is scaled.',
  ],
  'a new one that follows a tag': [
    { head: config(following()) },
    'The ImageChange trigger starts the first deployment of 3 pods once there is an image in "cart:latest".',
  ],
  'a new one with a manual trigger': [
    { head: config(following({ automatic: false })) },
    `An ImageChange trigger is not automatic, so ${BY_HAND}`,
  ],
  'a new one without triggers': [{ head: config({ triggers: [] }) }, `No trigger fires, so ${BY_HAND}`],
  'a new one that is paused': [{ head: config({ paused: true }) }, 'It is paused, so nothing deploys.'],

  'the default trigger': [edit({}, newImage), DEPLOYS, GRADUALLY],
  'the surge rounds up and the rest down': [
    edit({ replicas: 10 }, newImage),
    DEPLOYS,
    `Pods are replaced gradually, with up to 3 extra pods and up to 2 unavailable. ${CLEANUP}`,
  ],
  'bounds that both round to 0': [
    edit(rolling({ maxSurge: 0, maxUnavailable: '10%' }).spec, newImage),
    DEPLOYS,
    `Pods are replaced gradually, with no extra pod and up to 1 unavailable. ${CLEANUP}`,
  ],
  Recreate: [
    edit({ strategy: { type: 'Recreate' }, revisionHistoryLimit: 0 }, newImage),
    DEPLOYS,
    'All old pods stop before the new ones start. No old deployment is kept.',
  ],
  Custom: [
    edit({ strategy: { type: 'Custom', customParams: { image: 'deployer:1' } } }, newImage),
    DEPLOYS,
    `Its own strategy replaces the pods. ${CLEANUP}`,
  ],
  'a test': [
    edit({ test: true }, newImage),
    DEPLOYS,
    `It is a test, so its pods stop again once it has ended. ${CLEANUP}`,
  ],

  'no triggers': [edit({ triggers: [] }, newImage), `${IMAGE}, but no trigger fires: ${BY_HAND}`],
  'only an ImageChange trigger': [edit(following(), newArgs), expect.stringMatching(/args.*, but no trigger fires/)],
  'an image that a trigger owns': [
    edit(following(), newImage),
    'The ImageChange trigger writes the image of "cart:latest" over the one in git.',
  ],
  'an image beside a manual trigger': [
    edit(following({ automatic: false }), newImage),
    `The ImageChange trigger starts a deployment because ${IMAGE}.`,
    GRADUALLY,
  ],
  'another tag': [
    edit(following(), following({ from: streamTag('cart:stable') })),
    'The ImageChange trigger now follows "cart:stable", and starts a deployment if that is another image.',
    GRADUALLY,
  ],
  paused: [edit({ paused: true }, newImage), 'It is paused, so nothing deploys.'],
  resumed: [
    edit({ paused: true }, { paused: false }),
    'The ConfigChange trigger fires if the template has changed since the last deployment.',
  ],

  scaling: [edit({}, { replicas: 5 }), `${NOTHING} Scales up from 3 to 5 pods.`],
  'replicas taken out': [edit({}, { replicas: undefined }), `${NOTHING} Scales down from 3 to 0 pods.`],
  'another strategy': [edit({}, rolling({ maxSurge: 2 }).spec), NOTHING],
  'less history': [
    edit({}, { revisionHistoryLimit: 2 }),
    `${NOTHING} Old deployments beyond the newest 2 are deleted.`,
  ],
});
