import { ruleTable } from '../../support/check.js';
import {
  autoscaler,
  configuration,
  earlyAutoscaler,
  earlyRevision,
  onKnative,
  revision,
  scaled,
  service,
} from './objects.js';

const labelled = { metadata: { labels: { team: 'shop' } } };
const newImage = { container: { image: 'example.com/cart:1.1' } };

/** The parts of a pod that spells out what the webhook would fill into its container. */
const spelt = ({ container, ...rest } = {}) => ({
  container: { name: 'web', readinessProbe: { tcpSocket: {}, successThreshold: 1 }, ...container },
  ...rest,
});
const memory = (amount) => spelt({ container: { resources: { limits: { memory: amount } } } });

ruleTable('knative/immutable-revision', {
  valid: {
    'a new label': { base: revision(spelt()), head: revision(spelt(labelled)) },
    'the same quantity in other units': { base: revision(memory('1Gi')), head: revision(memory('1024Mi')) },
    'a default that is spelt out': { base: revision(spelt()), head: revision(spelt({ timeoutSeconds: 300 })) },
    'a new label while updates got their defaults': {
      base: revision(),
      head: revision(labelled),
      config: onKnative('0.17'),
    },
    'a concurrency of 0 that is spelt out': { base: earlyRevision(), head: earlyRevision({ containerConcurrency: 0 }) },
    'a timeout of 0, which 0.5 reads as the default': {
      base: earlyRevision(),
      head: earlyRevision({ timeoutSeconds: 0 }),
      config: onKnative('0.5'),
    },
  },
  invalid: {
    'a new image': { base: revision(spelt()), head: revision(spelt(newImage)), path: 'spec.containers[0].image' },
    'a default that is dropped': {
      base: revision(spelt({ timeoutSeconds: 300 })),
      head: revision(spelt()),
      path: 'spec.timeoutSeconds',
    },
    'a new label where defaults would be lost': {
      base: revision(),
      head: revision(labelled),
      message: 'user-container',
    },
    'a new image in v1alpha1': { base: earlyRevision(), head: earlyRevision(newImage), path: 'spec.container.image' },
    'a model that is spelt out': {
      base: earlyRevision(),
      head: earlyRevision({ concurrencyModel: 'Multi' }),
      path: 'spec.concurrencyModel',
    },
  },
});

const template = { name: 'cart-v1' };
const named = (parts) => service({ template, ...parts });
const traffic = [{ revisionName: 'cart-v1', percent: 100 }];
const path = 'spec.template.metadata.name';

ruleTable('knative/revision-name-kept', {
  valid: {
    'a new name': { base: named(), head: service({ template: { name: 'cart-v2' }, ...newImage }) },
    'a name that is dropped': { base: named(), head: service(newImage) },
    'new traffic': { base: named(spelt()), head: named(spelt({ traffic })) },
    'new traffic while updates got their defaults': {
      base: named(),
      head: named({ traffic }),
      config: onKnative('1.8'),
    },
  },
  invalid: {
    'a new image': { base: named(), head: named(newImage), path, message: 'containers[0].image changes' },
    'a new annotation': {
      base: configuration(spelt({ template })),
      head: configuration(spelt({ template: { ...template, ...scaled({ 'min-scale': '1' }) } })),
      path,
    },
    'new traffic where defaults would be lost': {
      base: named(),
      head: named({ traffic }),
      path,
      message: 'user-container',
    },
  },
});

const ofClass = (name) => earlyAutoscaler({ metadata: scaled({ class: `${name}.autoscaling.knative.dev` }) });

ruleTable('knative/immutable-autoscaler', {
  valid: {
    'a new protocol': { base: earlyAutoscaler(), head: earlyAutoscaler({ protocolType: 'h2c' }) },
    'the default class, spelt out': { base: earlyAutoscaler(), head: ofClass('kpa') },
    'a new spec today': { base: autoscaler(), head: autoscaler({ containerConcurrency: 5 }) },
  },
  invalid: {
    'a new spec': {
      base: earlyAutoscaler(),
      head: earlyAutoscaler({ serviceName: 'basket' }),
      path: 'spec.serviceName',
    },
    'a class that is added': { base: earlyAutoscaler(), head: ofClass('hpa'), message: '/class' },
    'a class that is removed': { base: ofClass('hpa'), head: earlyAutoscaler(), message: '/class' },
  },
});
