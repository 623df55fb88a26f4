import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../formats/names.js';
import { describeDifference } from '../../../schema/compare.js';
import { ROUTE } from '../../../schema/openshift/kinds.js';
import { changesAt, reportChanges } from '../../changes.js';
import { hasFormat, oneOf } from '../../expect.js';
import { createRule, type Change, type Report } from '../../rule.js';
import { route } from '../examples.js';

const ANY_HOST = 'route.openshift.io/allow-non-dns-compliant-host';

const dnsHost: NameFormat = {
  test: (text) => dnsSubdomain.test(text) && text.split('.').every((label) => dnsLabel.test(label)),
  expects: `${dnsSubdomain.expects} and at most 63 long`,
};

/** Hosts that were stored before the length of each part was checked may stay, and change freely. */
function checksLabels({ object, old, releases }: Change): boolean {
  const exemption = object.at('metadata.annotations').get(ANY_HOST);
  if (!releases.openshift.atLeast('4.10') || exemption.string === 'true' || exemption.unknown) return false;
  const before = old?.at('spec.host');
  return !before?.present || (before.string !== object.at('spec.host').string && dnsHost.test(before.string));
}

function checkGeneratedHost({ object }: Change, report: Report): void {
  const [name, namespace] = [object.at('metadata.name'), object.at('metadata.namespace')];
  // A namespace that the manifest leaves open has at least one character.
  const length = name.string.length + 1 + (namespace.unknown ? 1 : namespace.string.length || 1);
  if (length <= 63) return;
  report(name, `is too long for a generated host: its first part, "<name>-<namespace>", would be over 63 characters`, {
    remedy: 'Shorten the name, or set spec.host or spec.subdomain.',
  });
}

export const routeHost = createRule({
  id: 'openshift/route-host',
  kinds: [ROUTE],
  remedy: 'Correct the host.',
  docs: {
    summary: "A Route's host, written or generated, is a DNS name",
    why: `A new Route with neither \`host\` nor \`subdomain\` gets \`<name>-<namespace>.<domain>\`, so name and namespace together have at most 62 characters. From 4.10 each part of a host is limited to 63 characters, unless the annotation \`${ANY_HOST}\` is \`"true"\`.`,
    example: { head: route('host: Cart.example.com') },
  },
  check(change, report) {
    const spec = change.object.get('spec');
    const [host, subdomain] = [spec.get('host'), spec.get('subdomain')];
    hasFormat(host, report, checksLabels(change) ? dnsHost : dnsSubdomain);
    if (change.releases.openshift.atLeast('4.11')) hasFormat(subdomain, report, dnsHost);
    const generated = !change.old && host.empty && subdomain.empty && spec.get('wildcardPolicy').string === 'None';
    if (generated && checksLabels(change)) checkGeneratedHost(change, report);
  },
});

export const routeWildcardPolicy = createRule({
  id: 'openshift/route-wildcard-policy',
  kinds: [ROUTE],
  remedy: 'Use None, or Subdomain together with a host.',
  docs: {
    summary: '`wildcardPolicy` is None, or Subdomain with a host, and never changes',
    why: 'The field is immutable and defaults to None, so removing `Subdomain` is a change too.',
    example: {
      base: route('host: cart.example.com'),
      head: route('host: cart.example.com\nwildcardPolicy: Subdomain'),
    },
  },
  check(change, report) {
    const policy = change.object.at('spec.wildcardPolicy');
    if (!oneOf(policy, report, ['None', 'Subdomain'])) return;
    if (policy.string === 'Subdomain' && change.object.at('spec.host').empty) {
      report(policy, 'is "Subdomain", which needs spec.host');
    }
    reportChanges(changesAt(change, policy.path), report, {
      consequence: 'The wildcard policy is immutable, so the sync will fail.',
      remedy: 'Keep the old value, or give the Route a new name so that it is created afresh.',
    });
  },
});

export const routeHostChange = createRule({
  id: 'openshift/route-host-change',
  kinds: [ROUTE],
  severity: 'warning',
  consequence: 'Project editors may set a host on a new Route, but by default may not change it.',
  remedy: 'Give the Route a new name so that it is created afresh, or grant the applier that right.',
  docs: {
    summary: 'Changing the host or subdomain of a Route takes a special right',
    why: 'It needs `update` on `routes/custom-host`. The default roles `edit` and `admin` grant only `create`.',
    example: { base: route('host: cart.example.com'), head: route('host: basket.example.com') },
  },
  check(change, report) {
    for (const difference of [...changesAt(change, 'spec.host'), ...changesAt(change, 'spec.subdomain')]) {
      report(difference.after, describeDifference(difference), {
        dependsOn: "the applier's right to update routes/custom-host, which editors lack by default",
      });
    }
  },
});
