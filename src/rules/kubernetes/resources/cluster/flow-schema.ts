import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { inRange, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, requiredOneOf } from '../../common/expect.js';
import { example } from '../example.js';
import { chosenMember, namesOrWildcard } from '../expect.js';

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', 'proxy'];

const urlPath: NameFormat = {
  test: (text) => text.startsWith('/') && !/ |\/\/|\*./s.test(text) && !/[^/]\*$/.test(text),
  expects: 'an absolute path without spaces or "//", in which "*" may only be the last segment',
};

export const flowSchema = createRule({
  id: 'kubernetes/flow-schema',
  kinds: ['flowcontrol.apiserver.k8s.io/FlowSchema'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A FlowSchema names a priority level, and each of its rules has subjects and requests.',
    why: 'The precedence is from 2 to 10,000, as 1 is kept for `exempt`. A resource rule needs namespaces or `clusterScope`. In every list, `*` stands alone.',
    example: {
      head: example('flowcontrol.apiserver.k8s.io/v1 FlowSchema', 'batch', '\nspec:\n  matchingPrecedence: 500'),
    },
  },
  check({ id, object }, report) {
    const spec = object.get('spec');
    const method = spec.get('distinguisherMethod');
    inRange(spec.get('matchingPrecedence'), report, id.name === 'exempt' ? 1 : 2, 10000);
    if (method.present) requiredOneOf(method.get('type'), report, ['ByUser', 'ByNamespace']);
    requiredFormat(spec.at('priorityLevelConfiguration.name'), report, dnsSubdomain);
    for (const rule of spec.get('rules').items) {
      const [resources, urls] = [rule.get('resourceRules'), rule.get('nonResourceRules')];
      required(rule.get('subjects'), report);
      for (const subject of rule.get('subjects').items) checkSubject(subject, report);
      if (resources.empty && urls.empty) report(rule, 'needs resourceRules or nonResourceRules');
      for (const item of [...resources.items, ...urls.items]) {
        for (const verb of namesOrWildcard(item.get('verbs'), report)) oneOf(verb, report, VERBS);
      }
      for (const item of resources.items) checkResourceRule(item, report);
      for (const item of urls.items) {
        for (const url of namesOrWildcard(item.get('nonResourceURLs'), report)) requiredFormat(url, report, urlPath);
      }
    }
  },
});

function checkSubject(subject: Field, report: Report): void {
  const member = chosenMember(subject.get('kind'), report, {
    ServiceAccount: 'serviceAccount',
    User: 'user',
    Group: 'group',
  });
  if (!member) return;
  const name = member.get('name');
  if (member.key === 'serviceAccount') requiredFormat(member.get('namespace'), report, dnsLabel);
  if (member.key === 'serviceAccount' && name.value !== '*') requiredFormat(name, report, dnsSubdomain);
  else required(name, report);
}

function checkResourceRule(rule: Field, report: Report): void {
  namesOrWildcard(rule.get('apiGroups'), report);
  namesOrWildcard(rule.get('resources'), report);
  const namespaces = rule.get('namespaces');
  if (namespaces.empty && rule.get('clusterScope').present) return;
  for (const namespace of namesOrWildcard(namespaces, report)) requiredFormat(namespace, report, dnsLabel);
}
