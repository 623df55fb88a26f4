import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { PROJECT } from '../support/repository.js';
import { describeWith } from '../support/tools.js';
import { IMMUTABLE } from './files.js';

describeWith(['kustomize', 'helm'], 'examples/gitops', () => {
  test('fails on the label in its base, once for both clusters, and on the value of its chart', () => {
    const args = ['examples/run.js', 'gitops', '--format', 'json'];
    const { status, stdout } = spawnSync(process.execPath, args, { cwd: PROJECT, encoding: 'utf8' });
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
