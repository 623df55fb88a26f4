import { nameFormat } from '../../../../formats/names.js';
import { oneOf } from '../../../expect.js';
import { createRule } from '../../../rule.js';
import { optionalFormat } from '../../common/expect.js';
import { example } from '../example.js';

const version = nameFormat(/^(?:latest|v1\.(?:0|[1-9]\d*))$/, Infinity, '"latest" or a release such as "v1.34"');

export const podSecurityLabel = createRule({
  id: 'kubernetes/pod-security-label',
  kinds: ['Namespace'],
  remedy: 'Correct the label.',
  docs: {
    summary: "A Namespace's Pod Security labels name a level and a version.",
    why: 'Pod Security admission, which is on by default, refuses a value that it cannot read.',
    example: { head: example('v1 Namespace', 'shop', '\n  labels:\n    pod-security.kubernetes.io/enforce: strict') },
  },
  check({ object }, report) {
    const labels = object.at('metadata.labels');
    for (const mode of ['enforce', 'audit', 'warn']) {
      oneOf(labels.get(`pod-security.kubernetes.io/${mode}`), report, ['privileged', 'baseline', 'restricted']);
      optionalFormat(labels.get(`pod-security.kubernetes.io/${mode}-version`), report, version);
    }
  },
});
