import { imageReference } from '../../../formats/image-reference.js';
import type { Field } from '../../../manifest/field.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { DEPLOYMENT_CONFIG } from '../../../schema/openshift/kinds.js';
import { required } from '../../expect.js';
import { requiredMembers, requiredOneOf } from '../../kubernetes/common/expect.js';
import { createRule, type Report } from '../../rule.js';
import { deploymentConfig, TEMPLATE } from '../examples.js';
import { checkVariableNames, paramsInUse } from './strategy.js';
import { hasContainer } from './triggers.js';

function checkHook(hook: Field, spec: Field, report: Report): void {
  const [pod, tags] = [hook.get('execNewPod'), hook.get('tagImages')];
  required(hook.get('failurePolicy'), report);
  if (pod.present && !tags.empty) report(tags, 'must not be set together with execNewPod');
  else if (pod.present) checkHookPod(pod, spec, report);
  else if (tags.empty) report(hook, 'needs one of execNewPod or tagImages');
  else for (const tag of tags.items) checkTagImage(tag, spec, report);
}

function checkHookPod(pod: Field, spec: Field, report: Report): void {
  requiredMembers(pod, report, ['command', 'containerName']);
  checkVariableNames(pod.get('env'), report);
  for (const volume of pod.get('volumes').items) required(volume, report);
  const name = pod.get('containerName');
  if (name.present && !hasContainer(spec, name)) {
    report(name, `is ${name.shown}, but the template has no such container`, {
      severity: 'warning',
      consequence: 'The API server accepts it, but the hook fails in every deployment.',
    });
  }
}

function checkTagImage(tag: Field, spec: Field, report: Report): void {
  const name = tag.get('containerName');
  requiredOneOf(tag.at('to.kind'), report, ['ImageStreamTag']);
  required(tag.at('to.name'), report);
  if (!required(name, report)) return;
  const image = containersOf(spec.at('template.spec'))
    .find((container) => container.get('name').string === name.string)
    ?.get('image');
  if (!hasContainer(spec, name)) report(name, `is ${name.shown}, but the template has no such container`);
  else if (image && !imageReference.test(image.string)) {
    report(name, `names a container whose image is ${image.shown}, but a hook can tag only ${imageReference.expects}`);
  }
}

export const deploymentConfigHooks = createRule({
  id: 'openshift/deployment-config-hooks',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Correct the hook.',
  docs: {
    summary: 'A lifecycle hook has a failure policy and either runs a pod or tags images',
    why: '`containerName` has a default only where the template has exactly one container. `tagImages` needs a container whose image is written in the template: one that a trigger fills in later does not count.',
    example: {
      head: deploymentConfig(`strategy:
  rollingParams:
    pre:
      execNewPod: {command: [migrate]}
${TEMPLATE}`),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    for (const params of paramsInUse(spec.get('strategy'))) {
      for (const moment of ['pre', 'mid', 'post']) {
        if (params.get(moment).present) checkHook(params.get(moment), spec, report);
      }
    }
  },
});
