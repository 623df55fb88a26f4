import { expect, test } from '@jest/globals';
import { runExample, testQuotedReport } from '../../support/example.js';

test('examples/knative fails on the kept name, warns of the timeout, and forecasts the canary', () => {
  const { status, stdout } = runExample('knative', '--format', 'json');
  const { findings, changes, skipped } = JSON.parse(stdout);
  // The nodeSelector of reports raises nothing, as the repository switches its flag on.
  expect(findings).toMatchObject([
    { rule: 'knative/revision-name-kept', severity: 'error', file: 'apps/orders.yaml', line: 9 },
    { rule: 'knative/timeout', severity: 'warning', file: 'apps/reports.yaml', line: 9 },
  ]);
  expect(changes).toMatchObject([
    {
      resource: 'Service shop/cart',
      action: 'updated',
      effects: [
        expect.stringMatching(/new Revision, cart-v3, .* gets 10% of the traffic/),
        'Traffic was 80% to cart-v2 and 20% to cart-v1. It will be 90% to cart-v2 and 10% to cart-v3 (tag canary).',
        'The Route takes up cart-v3, and lets go of cart-v1.',
      ],
    },
    { resource: 'Service shop/reports', action: 'updated', effects: [expect.stringContaining('nodeSelector')] },
  ]);
  expect(skipped).toEqual([]);
  expect(status).toBe(1);
});

testQuotedReport('knative');
