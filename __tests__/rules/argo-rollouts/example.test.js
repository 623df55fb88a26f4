import { expect, test } from '@jest/globals';
import { runExample, testQuotedReport } from '../../support/example.js';

test('examples/argo-rollouts fails on the deleted Service and the pause in days, and forecasts the canary', () => {
  const { status, stdout } = runExample('argo-rollouts', '--format', 'json');
  const { findings, changes, skipped } = JSON.parse(stdout);
  expect(findings).toMatchObject([
    { rule: 'argo-rollouts/service', severity: 'error', file: 'apps/orders.yaml', line: 11 },
    { rule: 'argo-rollouts/steps', severity: 'error', file: 'apps/search.yaml', line: 12 },
  ]);
  expect(changes).toMatchObject([
    {
      resource: 'Rollout shop/cart',
      action: 'updated',
      effects: [
        expect.stringMatching(/^A new revision starts because .*image changes/),
        expect.stringContaining('20% (2 of 10 pods) → pause 10m → 50% (5 of 10 pods) → pause until promoted'),
        expect.stringContaining('After 600s without progress'),
      ],
    },
    { resource: 'Service shop/orders-preview', action: 'deleted' },
  ]);
  expect(skipped).toEqual([]);
  expect(status).toBe(1);
});

testQuotedReport('argo-rollouts');
