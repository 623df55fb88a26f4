import { expect, test } from '@jest/globals';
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
import { checkObjects } from '../support/check.js';
import { forecastTable } from '../support/forecast.js';

const container = { image: 'example.com/cart:1.1' };
const to = (revisionName, percent, tag) => ({ revisionName, percent, tag });
const SAME = 'No new Revision is made, as the template stays the same.';
const NEW_IMAGE = 'Knative makes a new Revision, because spec.template.spec.containers[0].image changes.';
const ALL_TRAFFIC = 'Once it is ready it gets 100% of the traffic.';

/** The image changes, and all else stays. */
const newImage = (parts) => ({ base: service(parts), head: service({ ...parts, container }) });

forecastTable('Service', {
  'a new Service': [
    { head: service({ template: { name: 'cart-v1' } }) },
    'Knative makes its first Revision, cart-v1.',
    'Traffic goes 100% to the latest Revision.',
  ],
  'a new image': [newImage(), `${NEW_IMAGE} ${ALL_TRAFFIC}`],
  'a new name, which is not given as the cause': [
    { base: service({ template: { name: 'cart-v1' } }), head: service({ template: { name: 'cart-v2' }, container }) },
    `Knative makes a new Revision, cart-v2, because spec.template.spec.containers[0].image changes. ${ALL_TRAFFIC}`,
  ],
  'two fields': [
    { base: service(), head: service({ container, timeoutSeconds: 60 }) },
    expect.stringContaining('containers[0].image and spec.template.spec.timeoutSeconds change.'),
  ],
  'three fields': [
    { base: service(), head: service({ container, timeoutSeconds: 60, containerConcurrency: 5 }) },
    expect.stringContaining('and 2 other fields change.'),
  ],
  'a label on the template': [
    {
      base: service({ template: { labels: { team: 'shop' } } }),
      head: service({ template: { labels: { team: 'web' } } }),
    },
    `Knative makes a new Revision, because spec.template.metadata.labels.team changes. ${ALL_TRAFFIC}`,
  ],
  'a label on the Service': [{ base: service(), head: service({ metadata: { labels: { team: 'shop' } } }) }, SAME],
  'the name of an older Revision': [
    {
      base: service({ template: { name: 'cart-v2' }, traffic: [to('cart-v1', 100)] }),
      head: service({ template: { name: 'cart-v1' }, traffic: [to('cart-v1', 100)] }),
    },
    'The template takes the name of Revision cart-v1, which works only if their specs are the same.',
  ],
  'a deletion': [{ base: service() }, 'Its Route, its Configuration and all of its Revisions are deleted with it.'],
});

forecastTable('Service', {
  'all of it pinned': [newImage({ traffic: [to('cart-00001', 100)] }), `${NEW_IMAGE} It gets no share of the traffic.`],
  'a tag on the latest Revision': [
    newImage({ traffic: [to('cart-00001', 100), { tag: 'next' }] }),
    `${NEW_IMAGE} It gets no share of the traffic, but is reached by its tag.`,
  ],
  'a gradual rollout': [
    newImage({ metadata: annotated('serving.knative.dev', { 'rollout-duration': '5m' }) }),
    `${NEW_IMAGE} Once it is ready it gets 100% of the traffic, in steps over 5m.`,
  ],
  'a shift between the same Revisions': [
    {
      base: service({ traffic: [to('cart-v1', 90), to('cart-v2', 10, 'canary')] }),
      head: service({ traffic: [to('cart-v1', 40), to('cart-v2', 60)] }),
    },
    SAME,
    'Traffic was 90% to cart-v1 and 10% to cart-v2 (tag canary). It will be 60% to cart-v2 and 40% to cart-v1.',
  ],
  'targets in another order': [
    {
      base: service({ traffic: [to('cart-v1', 50), to('cart-v2', 50)] }),
      head: service({ traffic: [to('cart-v2', 50), to('cart-v1', 50)] }),
    },
    SAME,
  ],
  'a rollback': [
    { base: service(), head: service({ traffic: [to('cart-00001', 100)] }) },
    SAME,
    'Traffic was 100% to the latest Revision. It will be 100% to cart-00001.',
    'The Route takes up cart-00001, and lets go of the latest Revision.',
  ],
});

const earlyConfiguration = { revisionTemplate: { spec: earlySpec() } };
const releasing = (revisions, rolloutPercent) =>
  alpha('Service', { release: { revisions, rolloutPercent, configuration: earlyConfiguration } });

forecastTable('Service', {
  'a candidate in a release of 0.5': [
    { base: releasing(['cart-00001']), head: releasing(['cart-00001', 'cart-00002'], 10), config: onKnative('0.5') },
    SAME,
    'Traffic was 100% to cart-00001. It will be 90% to cart-00001 and 10% to cart-00002.',
    'The Route takes up cart-00002.',
  ],
});

forecastTable('Configuration', {
  'a new image in a Configuration': [{ base: configuration(), head: configuration({ container }) }, NEW_IMAGE],
  'a deleted Configuration': [{ base: configuration() }, 'All of its Revisions are deleted with it.'],
});

forecastTable('Route', {
  'a Route that moves to a Configuration': [
    { base: route([to('cart-00001', 100)]), head: route([{ configurationName: 'cart', percent: 100 }]) },
    'Traffic was 100% to cart-00001. It will be 100% to the latest Revision of cart.',
    'The Route takes up the latest Revision of cart, and lets go of cart-00001.',
  ],
  'a deleted Route': [
    { base: route([to('cart-v1', 50), to('cart-v2', 50)]) },
    'Its host names stop answering, and it lets go of cart-v1 and cart-v2.',
  ],
});

forecastTable('DomainMapping', {
  'a DomainMapping that moves': [
    { base: domainMapping(), head: domainMapping({ name: 'basket' }) },
    'Requests for this host go to Service "basket".',
  ],
  'a deleted DomainMapping': [{ base: domainMapping() }, 'Knative stops answering for this host.'],
});

test('a change that is refused has no forecast', async () => {
  const { changes } = await checkObjects(newImage({ template: { name: 'cart-v1' } }));
  expect(changes).toEqual([]);
});

test('defaults that are spelt out are no change', async () => {
  const traffic = [
    { latestRevision: true, percent: 100 },
    { tag: 'next', percent: 0 },
  ];
  const base = service({ traffic: [{ percent: 100 }, { tag: 'next' }] });
  const head = service({ timeoutSeconds: 300, container: { name: 'user-container' }, traffic });
  expect(await checkObjects({ base, head })).toMatchObject({ findings: [], changes: [] });
});
