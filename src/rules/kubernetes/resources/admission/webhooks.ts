import { dns1035Label, dnsSubdomain, type NameFormat } from '../../../../formats/names.js';
import { parseUrl } from '../../../../formats/url.js';
import type { Field } from '../../../../manifest/field.js';
import { exactlyOne, hasFormat, inRange, oneOf, unique } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, requiredMembers, requiredOneOf, uniqueBy } from '../../common/expect.js';
import { example } from '../example.js';
import { loadCel } from '../expression.js';
import { ADMISSION, checkMatch, checkMatchConditions, REQUEST_VARIABLES } from './matching.js';

const webhookName: NameFormat = {
  test: (text) => dnsSubdomain.test(text) && text.split('.').length >= 3,
  expects: 'a lower-case DNS name of at least three parts, such as check.example.com',
};

const servicePath: NameFormat = {
  test: (text) =>
    text === '/' ||
    (text.startsWith('/') &&
      text
        .slice(1)
        .replace(/\/$/, '')
        .split('/')
        .every((part) => dnsSubdomain.test(part))),
  expects: 'an absolute path whose segments are lower-case DNS names',
};

export const webhook = createRule({
  id: 'kubernetes/webhook',
  kinds: [`${ADMISSION}/ValidatingWebhookConfiguration`, `${ADMISSION}/MutatingWebhookConfiguration`],
  remedy: 'Correct the webhook.',
  docs: {
    summary: 'An admission webhook has a full name, one address, and valid rules and policies.',
    why: 'It must declare `sideEffects`, and `admissionReviewVersions` with `v1` or `v1beta1` among them. It is reached by an `https` URL or through a Service, within 30 seconds. In a rule, `*` stands alone.',
    example: {
      head: example(
        `${ADMISSION}/v1 ValidatingWebhookConfiguration`,
        'policy',
        '\nwebhooks:\n  - name: check.example.com\n    admissionReviewVersions: [v1]\n    clientConfig:\n      service: { namespace: policy, name: checker }',
      ),
    },
  },
  prepare: loadCel,
  check({ object }, report) {
    const webhooks = object.get('webhooks');
    uniqueBy(webhooks.items, 'name', report);
    for (const hook of webhooks.items) {
      requiredFormat(hook.get('name'), report, webhookName);
      requiredOneOf(hook.get('sideEffects'), report, ['None', 'NoneOnDryRun']);
      oneOf(hook.get('failurePolicy'), report, ['Fail', 'Ignore']);
      oneOf(hook.get('reinvocationPolicy'), report, ['Never', 'IfNeeded']);
      inRange(hook.get('timeoutSeconds'), report, 1, 30);
      checkReviewVersions(hook.get('admissionReviewVersions'), report);
      checkClient(hook.get('clientConfig'), report);
      checkMatch(hook, report);
      checkMatchConditions(hook.get('matchConditions'), [...REQUEST_VARIABLES, 'authorizer'], report);
    }
  },
});

function checkReviewVersions(versions: Field, report: Report): void {
  const { items } = versions;
  unique(items, report);
  for (const version of items) requiredFormat(version, report, dns1035Label);
  if (!items.some((version) => version.unknown || version.value === 'v1' || version.value === 'v1beta1')) {
    report(versions, 'must list v1 or v1beta1');
  }
}

export function checkClient(client: Field, report: Report): void {
  if (!exactlyOne(client, report, ['url', 'service'])) return;
  const service = client.get('service');
  if (service.present) {
    checkServiceReference(service, report);
    hasFormat(service.get('path'), report, servicePath);
    return;
  }
  // The URL is not shown, as it may hold a password.
  const url = parseUrl(client.get('url').string);
  if (url?.scheme !== 'https' || !url.host || url.user !== undefined || url.query || url.fragment) {
    report(client.get('url'), 'must be https://host[:port][/path], with no user, query or fragment');
  }
}

export function checkServiceReference(service: Field, report: Report): void {
  requiredMembers(service, report, ['namespace', 'name']);
  inRange(service.get('port'), report, 1, 65535);
}
