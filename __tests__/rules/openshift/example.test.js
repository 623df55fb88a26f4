import { expect, test } from '@jest/globals';
import { runExample, testQuotedReport } from '../../support/example.js';

test('examples/openshift fails on the surge, warns of the new host, and says which trigger fires', () => {
  const { status, stdout } = runExample('openshift', '--format', 'json');
  const { findings, changes, skipped } = JSON.parse(stdout);
  expect(findings).toMatchObject([
    { rule: 'openshift/deployment-config-strategy', severity: 'error', file: 'apps/search.yaml', line: 10 },
    { rule: 'openshift/route-host-change', severity: 'warning', file: 'apps/route.yaml', line: 7 },
  ]);
  expect(changes).toMatchObject([
    {
      resource: 'DeploymentConfig shop/cart',
      effects: [
        expect.stringContaining('The ConfigChange trigger starts a deployment'),
        expect.stringContaining('up to 1 extra pod and up to 1 unavailable'),
      ],
    },
    { resource: 'DeploymentConfig shop/orders', effects: [expect.stringContaining('no trigger fires')] },
    { resource: 'Route shop/cart', action: 'updated' },
  ]);
  expect(skipped).toEqual([]);
  expect(status).toBe(1);
});

testQuotedReport('openshift');
