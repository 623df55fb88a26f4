import { dnsSubdomain, nameFormat, type NameFormat } from '../../../formats/names.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { atMostItems, finds, requiredFormat } from '../common/expect.js';
import { ipAddress } from '../common/names.js';
import { examplePod, loosenedSince, type Pod, type PodCheck } from './pod.js';

const LONGEST_SEARCH_LIST = 2048;

const withUnderscores = nameFormat(
  /^_?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?(?:\._?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?)*$/,
  253,
  'a DNS name of lower-case letters, digits, "-", "_" and "."',
);
const strictSearch: NameFormat = { ...dnsSubdomain, test: (text) => dnsSubdomain.test(text.replace(/\.$/, '')) };
const looseSearch: NameFormat = {
  ...withUnderscores,
  test: (text) => text === '.' || withUnderscores.test(text.replace(/\.$/, '')),
};

export const podDns: PodCheck = {
  id: 'kubernetes/pod-dns',
  remedy: 'Correct the DNS setting.',
  docs: {
    summary: 'A pod’s DNS policy, name servers, search domains and host aliases are valid.',
    why: `\`dnsPolicy: None\` needs a name server. There may be 3 name servers and 32 search domains. From Kubernetes 1.33
a search domain may be \`.\` or hold \`_\`.`,
    example: examplePod({ spec: 'dnsPolicy: None' }),
  },
  check(pod, report) {
    const policy = pod.spec.get('dnsPolicy');
    const config = pod.spec.get('dnsConfig');
    const servers = config.get('nameservers');
    oneOf(policy, report, ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None']);
    if (policy.value === 'None' && servers.empty) report(servers, 'needs at least one server when dnsPolicy is None');
    for (const alias of pod.spec.get('hostAliases').items) {
      requiredFormat(alias.get('ip'), report, ipAddress);
      for (const hostname of alias.get('hostnames').items) requiredFormat(hostname, report, dnsSubdomain);
    }
    if (!config.present) return;
    atMostItems(servers, report, 3);
    for (const server of servers.items) requiredFormat(server, report, ipAddress);
    for (const option of config.get('options').items) required(option.get('name'), report);
    const { old } = pod;
    const loose = loosenedSince(pod, '1.33') || (old && finds((probe) => checkSearches(old, strictSearch, probe)));
    checkSearches(pod, loose ? looseSearch : strictSearch, report);
  },
};

function checkSearches({ spec }: Pod, format: NameFormat, report: Report): void {
  const searches = spec.at('dnsConfig.searches');
  atMostItems(searches, report, 32);
  for (const domain of searches.items) requiredFormat(domain, report, format);
  const { length } = searches.items.map((domain) => domain.string).join(' ');
  if (length > LONGEST_SEARCH_LIST && !holdsUnknown(searches.value)) {
    report(searches, `has ${length} characters with the spaces between, but may have at most ${LONGEST_SEARCH_LIST}`);
  }
}
