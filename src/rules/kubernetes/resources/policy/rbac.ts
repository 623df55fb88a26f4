import { dnsSubdomain } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { forbidden, hasFormat, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, requiredMembers, requiredOneOf } from '../../common/expect.js';
import { checkLabelSelector } from '../../common/selectors.js';
import { example } from '../example.js';
import { pathSegment } from '../formats.js';

const GROUP = 'rbac.authorization.k8s.io';

export const role = createRule({
  id: 'kubernetes/role',
  kinds: [`${GROUP}/Role`, `${GROUP}/ClusterRole`],
  remedy: 'Complete the rule. The core API group is written "".',
  docs: {
    summary: 'Each rule of a role has verbs, and either API groups and resources or non-resource URLs.',
    why: 'Only a ClusterRole may grant non-resource URLs, in a rule of their own. An aggregation rule needs at least one selector.',
    example: { head: example(`${GROUP}/v1 Role`, 'reader', '\nrules:\n  - resources: [pods]\n    verbs: [get]') },
  },
  check({ id, object }, report) {
    for (const rule of object.get('rules').items) {
      const urls = rule.get('nonResourceURLs');
      required(rule.get('verbs'), report);
      if (urls.empty) requiredMembers(rule, report, ['apiGroups', 'resources']);
      else if (id.kind === 'Role') report(urls, 'may be set only in a ClusterRole');
      else if (['apiGroups', 'resources', 'resourceNames'].some((key) => !rule.get(key).empty)) {
        report(urls, 'must be in a rule of its own, without apiGroups, resources or resourceNames');
      }
    }
    const aggregation = object.get('aggregationRule');
    if (!aggregation.present) return;
    const selectors = aggregation.get('clusterRoleSelectors');
    required(selectors, report);
    for (const selector of selectors.items) checkLabelSelector(selector, report);
  },
});

export const roleBinding = createRule({
  id: 'kubernetes/role-binding',
  kinds: [`${GROUP}/RoleBinding`, `${GROUP}/ClusterRoleBinding`],
  remedy: 'Correct the role reference or the subject.',
  docs: {
    summary: 'A binding names a role, and subjects that are users, groups or service accounts.',
    why: 'A ClusterRoleBinding can bind only a ClusterRole, and must give the namespace of a service account. A service account has no `apiGroup`.',
    example: {
      head: example(
        `${GROUP}/v1 ClusterRoleBinding`,
        'cart-view',
        '\nroleRef: { kind: ClusterRole, name: view }\nsubjects:\n  - { kind: ServiceAccount, name: cart }',
      ),
    },
  },
  check({ object, schema }, report) {
    const reference = object.get('roleRef');
    oneOf(reference.get('apiGroup'), report, [GROUP]);
    requiredOneOf(reference.get('kind'), report, schema.namespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']);
    requiredFormat(reference.get('name'), report, pathSegment);
    for (const subject of object.get('subjects').items) checkSubject(subject, schema.namespaced, report);
  },
});

function checkSubject(subject: Field, namespaced: boolean, report: Report): void {
  const [kind, name, group] = [subject.get('kind'), subject.get('name'), subject.get('apiGroup')];
  required(name, report);
  if (!requiredOneOf(kind, report, ['ServiceAccount', 'User', 'Group'])) return;
  if (kind.value === 'ServiceAccount') {
    hasFormat(name, report, dnsSubdomain);
    forbidden(group, report, 'for a ServiceAccount');
    if (!namespaced) required(subject.get('namespace'), report);
  } else oneOf(group, report, [GROUP]);
}
