import type { Field } from '../../../manifest/field.js';
import { BUILD_CONFIG } from '../../../schema/openshift/kinds.js';
import { forbidden, required } from '../../expect.js';
import { requiredOneOf } from '../../kubernetes/common/expect.js';
import { createRule, type Change, type Details, type Report } from '../../rule.js';
import { buildConfig, DOCKER_BUILD } from '../examples.js';
import { checkImageReference } from '../image-references.js';
import { checkSecretReference } from './secret-reference.js';
import { chosenStrategy } from './strategy.js';

const WEB_HOOKS = ['GitHub', 'GitLab', 'Bitbucket', 'Generic'];
const TYPES = [...WEB_HOOKS, 'ImageChange', 'ConfigChange'];
const DROPPED: Details = { severity: 'warning', consequence: 'The API server drops the trigger without a word.' };

function checkWebHook(hook: Field, report: Report): void {
  const reference = hook.get('secretReference');
  if (hook.get('secret').empty && !reference.present) report(hook, 'needs a secretReference or a secret');
  checkSecretReference(reference, report);
  if (hook.name !== 'generic') forbidden(hook.get('allowEnv'), report, 'on any trigger but a Generic one');
}

function checkImageChanges(triggers: readonly Field[], { object, id }: Change, report: Report): void {
  const builder = chosenStrategy(object)?.get('from');
  const watched = new Set<string>();
  for (const trigger of triggers) {
    let from = trigger.at('imageChange.from');
    if (from.present) checkImageReference(from, report, ['ImageStreamTag']);
    else if (builder?.get('kind').string === 'ImageStreamTag') {
      from = builder;
      if (!trigger.get('imageChange').present) required(trigger.get('imageChange'), report);
    } else {
      if (!builder?.get('kind').unknown)
        report(trigger, 'has no from, and the strategy names no ImageStreamTag', DROPPED);
      continue;
    }
    const tag = `${from.get('namespace').string || id.namespace}/${from.get('name').string}`;
    if (watched.has(tag)) report(trigger, `watches ${from.get('name').shown}, as an earlier trigger does`);
    watched.add(tag);
  }
}

export const buildTriggers = createRule({
  id: 'openshift/build-triggers',
  kinds: [BUILD_CONFIG],
  remedy: 'Correct the trigger.',
  docs: {
    summary: 'A webhook trigger has a secret, and no two ImageChange triggers watch one tag',
    why: "An ImageChange trigger without `from` watches the strategy's image. Where that is no ImageStreamTag, or where the type of a trigger is unknown, the server drops the trigger, which gives a warning.",
    example: { head: buildConfig(`${DOCKER_BUILD}\ntriggers:\n  - type: GitHub`) },
  },
  check(change, report) {
    const triggers = change.object.at('spec.triggers').items;
    for (const trigger of triggers) {
      const type = trigger.get('type');
      requiredOneOf(type, (field, what, details) => report(field, what, { ...details, ...DROPPED }), TYPES);
      if (WEB_HOOKS.includes(type.string)) checkWebHook(trigger.get(type.string.toLowerCase()), report);
    }
    const imageChanges = triggers.filter((trigger) => trigger.get('type').string === 'ImageChange');
    checkImageChanges(imageChanges, change, report);
  },
});
