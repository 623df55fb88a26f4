import { formatIp, parseIp } from '../../../../formats/ip.js';
import { dns1035Label, dnsLabel, dnsSubdomain, type NameFormat } from '../../../../formats/names.js';
import { hasFormat } from '../../../expect.js';
import { createRule, type Change } from '../../../rule.js';
import { example } from '../example.js';
import { pathSegment } from '../formats.js';

const canonicalIp: NameFormat = {
  test(text) {
    const ip = parseIp(text);
    return ip !== undefined && formatIp(ip) === text;
  },
  expects: 'an IP address in its canonical spelling',
};

function formatOf({ id, schema }: Change): NameFormat {
  if (schema.nameFormat) return schema.nameFormat;
  switch (id.groupKind) {
    case 'Service':
      return dns1035Label;
    case 'Namespace':
    case 'apps/StatefulSet':
      return dnsLabel;
    case 'networking.k8s.io/IPAddress':
      return canonicalIp;
    case 'Event':
    case 'apiregistration.k8s.io/APIService':
    case 'certificates.k8s.io/CertificateSigningRequest':
    case 'certificates.k8s.io/ClusterTrustBundle':
    case 'policy/PodDisruptionBudget':
      return pathSegment;
    default:
      return id.group === 'rbac.authorization.k8s.io' ? pathSegment : dnsSubdomain;
  }
}

export const name = createRule({
  id: 'kubernetes/name',
  kinds: '*',
  remedy: 'Give the object a valid name.',
  docs: {
    summary: 'An object has a name of the form that its kind allows.',
    why: 'Most names are DNS names. Those of a Namespace and a StatefulSet are single DNS labels, and that of a Service also starts with a letter. RBAC objects and a PodDisruptionBudget may have any name that fits in a URL path. `generateName` stands in for a name only where the deployment tool creates the object instead of applying it, as for an Argo CD hook.',
    example: { head: example('v1 ConfigMap', 'cart_settings') },
  },
  check(change, report) {
    const metadata = change.object.get('metadata');
    const [name, prefix] = [metadata.get('name'), metadata.get('generateName')];
    const format = formatOf(change);
    hasFormat(name, report, format);
    // The server judges a trailing dash, together with the character before it, as one letter.
    if (prefix.string !== '' && !format.test(prefix.string.replace(/.-$/s, 'a'))) {
      report(prefix, `is ${prefix.shown}, but must be the start of ${format.expects}`);
    }
    if (!name.empty) return;
    if (prefix.empty) report(name, 'is required');
    else if (!change.delivery.generatesName) {
      report(name, 'is required, as an object with only generateName can be created but not applied', {
        consequence: 'The apply is refused, so the sync will fail.',
      });
    }
  },
});

export const namespace = createRule({
  id: 'kubernetes/namespace',
  kinds: '*',
  remedy: 'Name a namespace that can exist.',
  docs: {
    summary: 'The namespace of an object is a DNS label.',
    why: 'No Namespace can have another kind of name. The server ignores the field on a kind that is not namespaced.',
    example: { head: example('v1 ConfigMap', 'cart', '\n  namespace: shop.prod') },
  },
  check({ object, schema }, report) {
    if (schema.namespaced) hasFormat(object.get('metadata').get('namespace'), report, dnsLabel);
  },
});
