import { changesAt } from '../../rules/changes.js';
import { CONFIGURATION, DOMAIN_MAPPING, ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import type { Forecaster } from '../forecaster.js';
import { revisionOutlook } from './revisions.js';
import { describeRelease, describeShare, describeTraffic } from './traffic.js';

const service: Forecaster = {
  kinds: [SERVICE],
  describe(change) {
    const revision = revisionOutlook(change);
    if (!revision) return [];
    const share = revision.replaced ? describeShare(change, revision) : [];
    return [[revision.sentence, ...share].join(' '), ...describeTraffic(change)];
  },
  describeDeletion: () => ['Its Route, its Configuration and all of its Revisions are deleted with it.'],
};

const configuration: Forecaster = {
  kinds: [CONFIGURATION],
  describe: (change) => [revisionOutlook(change)?.sentence ?? []].flat(),
  describeDeletion: () => ['All of its Revisions are deleted with it.'],
};

const route: Forecaster = {
  kinds: [ROUTE],
  describe: describeTraffic,
  describeDeletion: ({ old }) => describeRelease(old),
};

const domainMapping: Forecaster = {
  kinds: [DOMAIN_MAPPING],
  describe(change) {
    const ref = change.object.at('spec.ref');
    const moved = changesAt(change, 'spec.ref').some(({ after }) => after.key === 'kind' || after.key === 'name');
    if (change.old && !moved) return [];
    return [`Requests for this host go to ${ref.get('kind').string} ${ref.get('name').shown}.`];
  },
  describeDeletion: () => ['Knative stops answering for this host.'],
};

export const knativeForecasters: readonly Forecaster[] = [service, configuration, route, domainMapping];
