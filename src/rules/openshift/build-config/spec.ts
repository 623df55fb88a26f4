import { labelValue, qualifiedName } from '../../../formats/names.js';
import { BUILD_CONFIG } from '../../../schema/openshift/kinds.js';
import { forbidden, inRange, oneOf, unique } from '../../expect.js';
import { requiredFormat } from '../../kubernetes/common/expect.js';
import { createRule } from '../../rule.js';
import { buildConfig, DOCKER_BUILD } from '../examples.js';
import { checkImageReference } from '../image-references.js';
import { checkSecretReference } from './secret-reference.js';

/** Each member of a node selector is read as `key=value`, in a grammar that also takes spaces and further pairs. */
function isSelector(text: string): boolean {
  return text.split(',').every((pair) => {
    const [key = '', value, rest] = pair.split('=').map((part) => part.trim());
    return qualifiedName.test(key) && value !== undefined && labelValue.test(value) && rest === undefined;
  });
}

export const buildSpec = createRule({
  id: 'openshift/build-spec',
  kinds: [BUILD_CONFIG],
  remedy: 'Correct the value.',
  docs: {
    summary: 'The run policy, limits, post-commit hook and node selector of a BuildConfig are valid',
    why: 'The run policy is Serial, Parallel or SerialLatestOnly. A post-commit hook has a `script` or a `command`, not both.',
    example: { head: buildConfig(`${DOCKER_BUILD}\nrunPolicy: serial`) },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    oneOf(spec.get('runPolicy'), report, ['Serial', 'Parallel', 'SerialLatestOnly']);
    inRange(spec.get('successfulBuildsHistoryLimit'), report, 0);
    inRange(spec.get('failedBuildsHistoryLimit'), report, 0);
    inRange(spec.get('completionDeadlineSeconds'), report, 1);
    if (!spec.at('postCommit.script').empty) forbidden(spec.at('postCommit.command'), report, 'together with script');
    for (const label of spec.get('nodeSelector').entries) {
      if (isSelector(`${label.name}=${label.string}`)) continue;
      report(label, `is ${label.shown}, but its key and value must make a valid label`);
    }
  },
});

export const buildOutput = createRule({
  id: 'openshift/build-output',
  kinds: [BUILD_CONFIG],
  remedy: 'Correct the output.',
  docs: {
    summary: 'A build pushes to an ImageStreamTag or a DockerImage, and its image labels are unique',
    why: 'An ImageStreamTag is written `stream:tag`. The tag is implied only where the kind is left out or is ImageStream.',
    example: { head: buildConfig(`${DOCKER_BUILD}\noutput:\n  to: {kind: ImageStreamTag, name: cart}`) },
  },
  check({ object }, report) {
    const output = object.at('spec.output');
    if (output.get('to').present) checkImageReference(output.get('to'), report, ['ImageStreamTag', 'DockerImage']);
    checkSecretReference(output.get('pushSecret'), report);
    const names = output.get('imageLabels').items.map((label) => label.get('name'));
    for (const name of names) requiredFormat(name, report, qualifiedName);
    unique(names, report);
  },
});
