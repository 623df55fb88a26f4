import { counted, listOf } from '../../formats/wording.js';
import type { Field } from '../../manifest/field.js';
import { changesAt } from '../../rules/changes.js';
import { imageTriggers } from '../../rules/openshift/deployment-config/triggers.js';
import type { Change } from '../../rules/rule.js';
import type { Difference } from '../../schema/compare.js';
import { DEPLOYMENT_CONFIG } from '../../schema/openshift/kinds.js';
import type { Forecaster } from '../forecaster.js';
import { describeBounds, knownReplicas, rollingBounds } from '../kubernetes/rolling-update.js';
import { describeCause, templateChanges } from '../kubernetes/template-changes.js';

const BY_HAND = 'nothing deploys until someone runs "oc rollout latest"';

const hasConfigTrigger = (spec: Field) =>
  spec.get('triggers').items.some((trigger) => trigger.get('type').string === 'ConfigChange');
const automaticTriggers = (spec: Field) => imageTriggers(spec).filter((params) => params.get('automatic').isTrue);
const tagsOf = (triggers: readonly Field[]) =>
  listOf(
    triggers.map((params) => params.at('from.name').shown),
    'and',
  );
const isImage = ({ after }: Difference) => after.key === 'image' && after.path.length === 6;

function describeCreation(change: Change, spec: Field): string {
  const triggers = imageTriggers(spec);
  const replicas = knownReplicas(change);
  const size = replicas === undefined ? '' : ` of ${counted(replicas, 'pod')}`;
  const first = `starts the first deployment${size}`;
  if (spec.get('paused').isTrue) return 'It is paused, so nothing deploys.';
  if (triggers.length > automaticTriggers(spec).length)
    return `An ImageChange trigger is not automatic, so ${BY_HAND}.`;
  if (triggers.length > 0) return `The ImageChange trigger ${first} once there is an image in ${tagsOf(triggers)}.`;
  return hasConfigTrigger(spec) ? `The ConfigChange trigger ${first}.` : `No trigger fires, so ${BY_HAND}.`;
}

function describeStrategy(change: Change, spec: Field): string {
  const type = spec.at('strategy.type').string;
  if (spec.get('test').isTrue) return 'It is a test, so its pods stop again once it has ended.';
  if (type === 'Recreate') return 'All old pods stop before the new ones start.';
  if (type !== 'Rolling') return 'Its own strategy replaces the pods.';
  const [params, replicas] = [spec.at('strategy.rollingParams'), knownReplicas(change)];
  const bounds = replicas ? rollingBounds(params.get('maxSurge'), params.get('maxUnavailable'), replicas) : undefined;
  return `Pods are replaced gradually${bounds ? `, with ${describeBounds(bounds)}` : ''}.`;
}

function describeCleanup(spec: Field): string[] {
  const limit = spec.get('revisionHistoryLimit').number;
  if (limit === undefined) return [];
  return [limit === 0 ? 'No old deployment is kept.' : `Old deployments beyond the newest ${limit} are deleted.`];
}

/** What the triggers make of an update, and whether a deployment may follow. */
function describeTriggers(change: Change, spec: Field, oldSpec: Field): { text: string; deploys?: true } {
  const automatic = automaticTriggers(spec);
  const ownerOf = (difference: Difference) =>
    automatic.find((params) =>
      params.get('containerNames').items.some(({ string }) => string === difference.after.parent?.get('name').string),
    );
  const all = templateChanges(change);
  const overwriters = new Set(all.filter(isImage).flatMap((difference) => ownerOf(difference) ?? []));
  const changes = all.filter((difference) => !isImage(difference) || !ownerOf(difference));
  const sourceOf = (params: Field) => `${params.at('from.namespace').string}/${params.at('from.name').string}`;
  const followed = automaticTriggers(oldSpec).map(sourceOf);
  const retargeted = automatic.filter((params) => !followed.includes(sourceOf(params)));
  const images = changes.filter((difference) => isImage(difference) && difference.after.path[3] === 'containers');

  if (spec.get('paused').isTrue) return { text: 'It is paused, so nothing deploys.' };
  if (changes.length > 0 && hasConfigTrigger(spec)) {
    return { text: `The ConfigChange trigger starts a deployment because ${describeCause(changes)}.`, deploys: true };
  }
  if (images.length > 0 && imageTriggers(spec).length > 0) {
    return { text: `The ImageChange trigger starts a deployment because ${describeCause(images)}.`, deploys: true };
  }
  if (retargeted.length > 0) {
    const text = `The ImageChange trigger now follows ${tagsOf(retargeted)}, and starts a deployment if that is another image.`;
    return { text, deploys: true };
  }
  if (changes.length > 0) return { text: `${describeCause(changes)}, but no trigger fires: ${BY_HAND}.` };
  if (overwriters.size > 0) {
    return { text: `The ImageChange trigger writes the image of ${tagsOf([...overwriters])} over the one in git.` };
  }
  if (hasConfigTrigger(spec) && (oldSpec.get('paused').isTrue || !hasConfigTrigger(oldSpec))) {
    return { text: 'The ConfigChange trigger fires if the template has changed since the last deployment.' };
  }
  return { text: 'No trigger fires, and nothing deploys.' };
}

function describeReplicas(change: Change, spec: Field, oldSpec: Field): string[] {
  if (changesAt(change, 'spec.replicas').length === 0 || spec.get('test').isTrue) return [];
  // Unlike a Deployment's, an absent count is 0.
  const [before, after] = [oldSpec.get('replicas').number ?? 0, spec.get('replicas').number ?? 0];
  return [`Scales ${after > before ? 'up' : 'down'} from ${before} to ${counted(after, 'pod')}.`];
}

export const deploymentConfigForecaster: Forecaster = {
  kinds: [DEPLOYMENT_CONFIG],
  describe(change) {
    const spec = change.object.get('spec');
    if (spec.get('paused').unknown || spec.get('triggers').items.some((item) => item.get('type').unknown)) return [];
    const oldSpec = change.old?.get('spec');
    if (!oldSpec) {
      const counts = change.written.at('spec.replicas');
      const idle = counts.present || counts.unknown ? [] : ['With no spec.replicas it runs no pod until it is scaled.'];
      return [describeCreation(change, spec), ...idle];
    }
    const { text, deploys } = describeTriggers(change, spec, oldSpec);
    const first = [text, ...describeReplicas(change, spec, oldSpec)];
    if (deploys) return [first.join(' '), [describeStrategy(change, spec), ...describeCleanup(spec)].join(' ')];
    const limitOf = (side: Field) => side.get('revisionHistoryLimit').number ?? Infinity;
    return [[...first, ...(limitOf(spec) < limitOf(oldSpec) ? describeCleanup(spec) : [])].join(' ')];
  },
};
