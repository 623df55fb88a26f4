import { dns1035Label, dnsSubdomain } from '../../../../formats/names.js';
import { forbidden, hasFormat, required } from '../../../expect.js';
import { createRule } from '../../../rule.js';
import { requiredFormat } from '../../common/expect.js';
import { checkServiceReference } from '../admission/webhooks.js';
import { example } from '../example.js';
import { requiredInRange } from '../expect.js';

export const apiService = createRule({
  id: 'kubernetes/api-service',
  kinds: ['apiregistration.k8s.io/APIService'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'An APIService is named after its version and group, and has valid priorities.',
    why: 'TLS settings need a Service to apply to, and `insecureSkipTLSVerify` excludes `caBundle`.',
    example: {
      head: example(
        'apiregistration.k8s.io/v1 APIService',
        'metrics',
        '\nspec:\n  group: metrics.k8s.io\n  version: v1beta1\n  groupPriorityMinimum: 100\n  versionPriority: 100',
      ),
    },
  },
  check({ object }, report) {
    const [name, spec] = [object.at('metadata.name'), object.get('spec')];
    const [group, version, service] = [spec.get('group'), spec.get('version'), spec.get('service')];
    const named = requiredFormat(version, report, dns1035Label) && hasFormat(group, report, dnsSubdomain);
    if (named && (version.value === 'v1' || required(group, report))) {
      const wanted = `${version.string}.${group.string}`;
      if (name.value !== wanted) report(name, `is ${name.shown}, but must be the version and the group: ${wanted}`);
    }
    requiredInRange(spec.get('groupPriorityMinimum'), report, 1, 20000);
    requiredInRange(spec.get('versionPriority'), report, 1, 1000);
    const [bundle, insecure] = [spec.get('caBundle'), spec.get('insecureSkipTLSVerify')];
    if (!service.present) {
      for (const setting of [bundle, insecure]) forbidden(setting, report, 'without a service');
      return;
    }
    checkServiceReference(service, report);
    if (!bundle.empty) forbidden(insecure, report, 'together with caBundle');
  },
});
