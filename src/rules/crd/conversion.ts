import { dns1035Label } from '../../formats/names.js';
import type { Field } from '../../manifest/field.js';
import { CRD } from '../../schema/crd/structural.js';
import { forbidden, required, unique } from '../expect.js';
import { requiredFormat, requiredOneOf, unset } from '../kubernetes/common/expect.js';
import { checkClient } from '../kubernetes/resources/admission/webhooks.js';
import { createRule } from '../rule.js';
import { exampleDefinition } from './example.js';

const CA_BUNDLE = 'spec.conversion.webhook.clientConfig.caBundle';

export const conversion = createRule({
  id: 'crd/conversion',
  kinds: [CRD],
  remedy: 'Complete the webhook, or use the strategy None without one.',
  docs: {
    summary: 'A CRD has a conversion webhook exactly when its strategy is Webhook.',
    why: 'The webhook needs a URL or a service, and must speak ConversionReview `v1` or `v1beta1`. From Kubernetes 1.31, an update may not replace a valid or empty `caBundle` by one with no certificate.',
    example: { head: `${exampleDefinition()}  conversion:\n    strategy: Webhook\n` },
  },
  check({ object, old, releases }, report) {
    const [strategy, webhook] = [object.at('spec.conversion.strategy'), object.at('spec.conversion.webhook')];
    const [client, versions] = [webhook.get('clientConfig'), webhook.get('conversionReviewVersions')];
    if (!requiredOneOf(strategy, report, ['None', 'Webhook'])) return;
    if (strategy.value === 'None') {
      unset(client, report, 'unless the strategy is Webhook');
      forbidden(versions, report, 'unless the strategy is Webhook');
      return;
    }
    if (required(client, report)) checkClient(client, report);
    for (const version of versions.items) requiredFormat(version, report, dns1035Label);
    unique(versions.items, report);
    if (!versions.items.some(({ value, unknown }) => value === 'v1' || value === 'v1beta1' || unknown)) {
      report(versions, 'must include v1 or v1beta1');
    }
    if (old && releases.kubernetes.atLeast('1.31') && isUsable(old.at(CA_BUNDLE)) && !isUsable(object.at(CA_BUNDLE))) {
      report(object.at(CA_BUNDLE), 'holds no certificate', {
        remedy: 'Leave the field out if a controller injects it.',
      });
    }
  },
});

function isUsable({ empty, string }: Field): boolean {
  return empty || Buffer.from(string, 'base64').includes('-----BEGIN CERTIFICATE-----');
}
