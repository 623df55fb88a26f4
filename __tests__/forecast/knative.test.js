import { describe, expect, test } from '@jest/globals';
import {
  alpha,
  annotated,
  configuration,
  domainMapping,
  earlySpec,
  onKnative,
  route,
  service,
} from '../rules/knative/objects.js';
import { checkObjects, errorsOf } from '../support/check.js';

/** `cases` maps a name to the change, and to all that is said of it. */
function forecasts(title, cases) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_, { effects, ...setup }) => {
      const result = await checkObjects(setup);
      expect(errorsOf(result)).toEqual([]);
      expect(result.changes.map((change) => change.effects)).toEqual([effects]);
    });
  });
}

const container = { image: 'example.com/cart:1.1' };
const to = (revisionName, percent, tag) => ({ revisionName, percent, tag });
const SAME = 'No new Revision is made, as the template stays the same.';
const NEW_IMAGE = 'Knative makes a new Revision, because spec.template.spec.containers[0].image changes.';
const ALL_TRAFFIC = 'Once it is ready it gets 100% of the traffic.';

/** The image changes, and all else stays. */
const newImage = (parts) => ({ base: service(parts), head: service({ ...parts, container }) });

forecasts("a Service's Revisions", {
  'a new Service': {
    head: service({ template: { name: 'cart-v1' } }),
    effects: ['Knative makes its first Revision, cart-v1.', 'Traffic goes 100% to the latest Revision.'],
  },
  'a new image': { ...newImage(), effects: [`${NEW_IMAGE} ${ALL_TRAFFIC}`] },
  'a new name, which is not given as the cause': {
    base: service({ template: { name: 'cart-v1' } }),
    head: service({ template: { name: 'cart-v2' }, container }),
    effects: [
      `Knative makes a new Revision, cart-v2, because spec.template.spec.containers[0].image changes. ${ALL_TRAFFIC}`,
    ],
  },
  'two fields': {
    base: service(),
    head: service({ container, timeoutSeconds: 60 }),
    effects: [expect.stringContaining('containers[0].image and spec.template.spec.timeoutSeconds change.')],
  },
  'three fields': {
    base: service(),
    head: service({ container, timeoutSeconds: 60, containerConcurrency: 5 }),
    effects: [expect.stringContaining('and 2 other fields change.')],
  },
  'a label on the template': {
    base: service({ template: { labels: { team: 'shop' } } }),
    head: service({ template: { labels: { team: 'web' } } }),
    effects: [`Knative makes a new Revision, because spec.template.metadata.labels.team changes. ${ALL_TRAFFIC}`],
  },
  'a label on the Service': {
    base: service(),
    head: service({ metadata: { labels: { team: 'shop' } } }),
    effects: [SAME],
  },
  'the name of an older Revision': {
    base: service({ template: { name: 'cart-v2' }, traffic: [to('cart-v1', 100)] }),
    head: service({ template: { name: 'cart-v1' }, traffic: [to('cart-v1', 100)] }),
    effects: ['The template takes the name of Revision cart-v1, which works only if their specs are the same.'],
  },
  'a deletion': {
    base: service(),
    effects: ['Its Route, its Configuration and all of its Revisions are deleted with it.'],
  },
});

forecasts("a Service's traffic", {
  'all of it pinned': {
    ...newImage({ traffic: [to('cart-00001', 100)] }),
    effects: [`${NEW_IMAGE} It gets no share of the traffic.`],
  },
  'a tag on the latest Revision': {
    ...newImage({ traffic: [to('cart-00001', 100), { tag: 'next' }] }),
    effects: [`${NEW_IMAGE} It gets no share of the traffic, but is reached by its tag.`],
  },
  'a gradual rollout': {
    ...newImage({ metadata: annotated('serving.knative.dev', { 'rollout-duration': '5m' }) }),
    effects: [`${NEW_IMAGE} Once it is ready it gets 100% of the traffic, in steps over 5m.`],
  },
  'a shift between the same Revisions': {
    base: service({ traffic: [to('cart-v1', 90), to('cart-v2', 10, 'canary')] }),
    head: service({ traffic: [to('cart-v1', 40), to('cart-v2', 60)] }),
    effects: [
      SAME,
      'Traffic was 90% to cart-v1 and 10% to cart-v2 (tag canary). It will be 60% to cart-v2 and 40% to cart-v1.',
    ],
  },
  'targets in another order': {
    base: service({ traffic: [to('cart-v1', 50), to('cart-v2', 50)] }),
    head: service({ traffic: [to('cart-v2', 50), to('cart-v1', 50)] }),
    effects: [SAME],
  },
  'a rollback': {
    base: service(),
    head: service({ traffic: [to('cart-00001', 100)] }),
    effects: [
      SAME,
      'Traffic was 100% to the latest Revision. It will be 100% to cart-00001.',
      'The Route takes up cart-00001, and lets go of the latest Revision.',
    ],
  },
});

const earlyConfiguration = { revisionTemplate: { spec: earlySpec() } };
const releasing = (revisions, rolloutPercent) =>
  alpha('Service', { release: { revisions, rolloutPercent, configuration: earlyConfiguration } });

forecasts('the other kinds', {
  'a candidate in a release of 0.5': {
    base: releasing(['cart-00001']),
    head: releasing(['cart-00001', 'cart-00002'], 10),
    config: onKnative('0.5'),
    effects: [
      SAME,
      'Traffic was 100% to cart-00001. It will be 90% to cart-00001 and 10% to cart-00002.',
      'The Route takes up cart-00002.',
    ],
  },
  'a new image in a Configuration': { base: configuration(), head: configuration({ container }), effects: [NEW_IMAGE] },
  'a deleted Configuration': { base: configuration(), effects: ['All of its Revisions are deleted with it.'] },
  'a Route that moves to a Configuration': {
    base: route([to('cart-00001', 100)]),
    head: route([{ configurationName: 'cart', percent: 100 }]),
    effects: [
      'Traffic was 100% to cart-00001. It will be 100% to the latest Revision of cart.',
      'The Route takes up the latest Revision of cart, and lets go of cart-00001.',
    ],
  },
  'a deleted Route': {
    base: route([to('cart-v1', 50), to('cart-v2', 50)]),
    effects: ['Its host names stop answering, and it lets go of cart-v1 and cart-v2.'],
  },
  'a DomainMapping that moves': {
    base: domainMapping(),
    head: domainMapping({ name: 'basket' }),
    effects: ['Requests for this host go to Service "basket".'],
  },
  'a deleted DomainMapping': { base: domainMapping(), effects: ['Knative stops answering for this host.'] },
});

test('a change that is refused has no forecast', async () => {
  const { changes } = await checkObjects(newImage({ template: { name: 'cart-v1' } }));
  expect(changes).toEqual([]);
});

test('defaults that are spelt out are no change', async () => {
  const traffic = [{ latestRevision: true, percent: 100 }];
  const head = service({ timeoutSeconds: 300, container: { name: 'user-container' }, traffic });
  expect(await checkObjects({ base: service(), head })).toMatchObject({ findings: [], changes: [] });
});
