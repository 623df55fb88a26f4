import { containsIp, parseCidr } from '../../../../formats/ip.js';
import type { Field } from '../../../../manifest/field.js';
import { inRange, oneOf } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, unset } from '../../common/expect.js';
import { checkPortNumberOrName, PROTOCOLS } from '../../common/ports.js';
import { checkLabelSelector } from '../../common/selectors.js';
import { example } from '../example.js';
import { cappedItems } from '../expect.js';
import { ipRange } from '../formats.js';

export const networkPolicy = createRule({
  id: 'kubernetes/network-policy',
  kinds: ['networking.k8s.io/NetworkPolicy'],
  remedy: 'Correct the selector, the peer or the port.',
  docs: {
    summary: "A NetworkPolicy's selectors, peers and ports are valid.",
    why: 'A peer is either selectors or an IP block, whose exceptions lie strictly inside it. `endPort` needs a numeric `port` that is no greater.',
    example: {
      head: example(
        'networking.k8s.io/v1 NetworkPolicy',
        'cart',
        '\nspec:\n  podSelector: {}\n  egress:\n    - to:\n        - ipBlock: { cidr: 10.1.2.3 }',
      ),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    checkLabelSelector(spec.get('podSelector'), report);
    for (const rule of spec.get('ingress').items) checkRule(rule, 'from', report);
    for (const rule of spec.get('egress').items) checkRule(rule, 'to', report);
    for (const type of cappedItems(spec.get('policyTypes'), report, 2)) oneOf(type, report, ['Ingress', 'Egress']);
  },
});

function checkRule(rule: Field, peers: 'from' | 'to', report: Report): void {
  for (const item of rule.get('ports').items) {
    const [port, end] = [item.get('port'), item.get('endPort')];
    oneOf(item.get('protocol'), report, PROTOCOLS);
    if (port.present && !checkPortNumberOrName(port, report)) continue;
    if (port.number === undefined) unset(end, report, 'unless port is a number');
    else inRange(end, report, port.number, 65535);
  }
  for (const peer of rule.get(peers).items) checkPeer(peer, report);
}

function checkPeer(peer: Field, report: Report): void {
  const selectors = [peer.get('podSelector'), peer.get('namespaceSelector')].filter((selector) => selector.present);
  for (const selector of selectors) checkLabelSelector(selector, report);
  const block = peer.get('ipBlock');
  if (!block.present) {
    if (selectors.length === 0) report(peer, 'needs a podSelector, a namespaceSelector or an ipBlock');
    return;
  }
  if (selectors.length > 0) report(block, 'must be in a peer of its own, without selectors');
  const cidr = block.get('cidr');
  requiredFormat(cidr, report, ipRange);
  const outer = parseCidr(cidr.string);
  for (const exception of block.get('except').items) {
    const inner = parseCidr(exception.string);
    if (!inner) requiredFormat(exception, report, ipRange);
    else if (outer && (!containsIp(outer, inner.ip) || inner.prefixLength <= outer.prefixLength)) {
      report(exception, `is ${exception.shown}, but must be a smaller range inside ${cidr.shown}`);
    }
  }
}
