import { expect, test } from '@jest/globals';
import { runExample } from '../support/example.js';
import { describeWith } from '../support/tools.js';
import { IMMUTABLE } from './files.js';

describeWith(['kustomize', 'helm'], 'examples/gitops', () => {
  test('fails on the label in its base, once for both clusters, and on the value of its chart', () => {
    const { status, stdout } = runExample('gitops', '--format', 'json');
    const { findings, skipped } = JSON.parse(stdout);
    expect(findings).toMatchObject([
      {
        rule: IMMUTABLE,
        severity: 'error',
        file: 'cart/base/kustomization.yaml',
        line: 7,
        path: 'spec.selector.matchLabels.team',
        scopes: ['flux:flux-system/cart (clusters/production)', 'flux:flux-system/cart (clusters/staging)'],
      },
      {
        rule: IMMUTABLE,
        severity: 'error',
        file: 'search/values-production.yaml',
        line: 1,
        path: 'spec.volumeClaimTemplates[0].spec.resources.requests.storage',
        scopes: ['argocd:argocd/search'],
      },
    ]);
    expect(skipped).toEqual([]);
    expect(status).toBe(1);
  });
});
