import { nameFormat, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { ROUTE } from '../../../schema/openshift/kinds.js';
import { atMostItems, requiredFormat, requiredOneOf, uniqueBy, unset } from '../../kubernetes/common/expect.js';
import { createRule, type Report } from '../../rule.js';
import { route } from '../examples.js';

const MOST_HEADERS = 20;
const MOST_VALUE_BYTES = 16384;
const PROTECTED = ['strict-transport-security', 'proxy', 'cookie', 'set-cookie'];

const headerName = nameFormat(/^[-!#$%&'*+.^_`|~0-9A-Za-z]+$/, 255, 'the name of an HTTP header, up to 255 characters');

/** Text in which `%` starts one of the few HAProxy expressions that OpenShift allows. */
function headerValue(side: 'req' | 'res'): NameFormat {
  const flags = String.raw`\{[-+]?[QXE](?:,[-+]?[QXE])*\}`;
  const sample = String.raw`\[(?:${side}\.hdr\([-0-9A-Za-z]+\)|ssl_c_der)(?:,lower|,base64)*\]`;
  const pattern = new RegExp(String.raw`^(?:%%|%(?:${flags})?${sample}|[^%\x00-\x1f\x7f])+$`);
  return {
    test: (text) => Buffer.byteLength(text) <= MOST_VALUE_BYTES && pattern.test(text),
    expects: `up to ${MOST_VALUE_BYTES} bytes without control characters, with "%" only as "%%", "%[${side}.hdr(name)]" or "%[ssl_c_der]"`,
  };
}

function checkHeaders(list: Field, value: NameFormat, report: Report): void {
  atMostItems(list, report, MOST_HEADERS);
  uniqueBy(list.items, 'name', report);
  for (const header of list.items) {
    const [name, type, set] = [header.get('name'), header.at('action.type'), header.at('action.set')];
    if (PROTECTED.includes(name.string.toLowerCase())) report(name, `is ${name.shown}, which a Route may not change`);
    requiredFormat(name, report, headerName);
    if (!requiredOneOf(type, report, ['Set', 'Delete'])) continue;
    if (type.string === 'Set') requiredFormat(set.get('value'), report, value);
    else unset(set, report, 'when the type is Delete');
  }
}

export const routeHeaders = createRule({
  id: 'openshift/route-headers',
  kinds: [ROUTE],
  releases: { system: 'openshift', from: '4.14' },
  remedy: 'Correct the header action.',
  docs: {
    summary: 'Header actions are valid, unique, and leave the protected headers alone',
    why: 'A Route may not touch `Strict-Transport-Security`, `Proxy`, `Cookie` or `Set-Cookie`, and a passthrough Route no header at all. A `%` in a value starts an HAProxy expression: write `%%` for the character.',
    example: {
      head: route(`httpHeaders:
  actions:
    response:
      - name: Strict-Transport-Security
        action: {type: Delete}`),
    },
  },
  check({ object }, report) {
    const actions = object.at('spec.httpHeaders.actions');
    const [request, response] = [actions.get('request'), actions.get('response')];
    if (request.empty && response.empty) return;
    const termination = object.at('spec.tls.termination');
    if (termination.string === 'passthrough') {
      report(termination, 'is "passthrough", so the router cannot change headers', {
        remedy: 'Remove spec.httpHeaders, or use edge or reencrypt termination.',
      });
    }
    checkHeaders(request, headerValue('req'), report);
    checkHeaders(response, headerValue('res'), report);
  },
});
