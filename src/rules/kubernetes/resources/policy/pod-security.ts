import { nameFormat } from '../../../../formats/names.js';
import { oneOf } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat } from '../../common/expect.js';
import { example } from '../example.js';

const version = nameFormat(/^(?:latest|v1\.(?:0|[1-9]\d*))$/, Infinity, '"latest" or a release such as "v1.34"');

export const podSecurityLabel = createRule({
  id: 'kubernetes/pod-security-label',
  kinds: ['Namespace'],
  severity: 'warning',
  consequence: 'The API server may refuse it.',
  remedy: 'Correct the label.',
  docs: {
    summary: "A Namespace's Pod Security labels name a level and a version.",
    why: 'Pod Security admission, which is on by default, refuses a value that it cannot read. This is a warning, as a cluster may run without it.',
    example: { head: example('v1 Namespace', 'shop', '\n  labels:\n    pod-security.kubernetes.io/enforce: strict') },
  },
  check({ object }, warn) {
    const dependsOn = 'whether Pod Security admission is on, as it is by default';
    const report: Report = (field, what, details) => warn(field, what, { ...details, dependsOn });
    const labels = object.at('metadata.labels');
    for (const mode of ['enforce', 'audit', 'warn']) {
      oneOf(labels.get(`pod-security.kubernetes.io/${mode}`), report, ['privileged', 'baseline', 'restricted']);
      optionalFormat(labels.get(`pod-security.kubernetes.io/${mode}-version`), report, version);
    }
  },
});
