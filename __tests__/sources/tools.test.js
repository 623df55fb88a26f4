// How kustomize and helm are run on a change that is not trusted.
import { describe, expect, test } from '@jest/globals';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CannotRunError } from '../../src/errors.js';
import { Directory, Repository } from '../support/repository.js';
import { describeWith } from '../support/tools.js';
import { BASE, CHART, chartYaml, configMap, deployment, IMMUTABLE, overlay, under } from './files.js';
import { gate, onlyPrograms, real, recordRuns } from './support.js';

const OVERLAY = { ...BASE, ...overlay('north') };
const INFLATED = {
  ...under('app/charts/shop', CHART),
  'app/kustomization.yaml': { helmCharts: [{ name: 'shop', releaseName: 'shop' }] },
};

describe('a tool', () => {
  test.each([
    ['kustomize', OVERLAY],
    ['helm', under('chart', CHART)],
  ])('that is missing ends the command with exit 2: %s', (tool, files) => {
    const repository = new Repository({}).write(files);
    onlyPrograms({ git: real('git') });
    const { status, stderr } = repository.preapply(['check'], { env: { PATH: process.env.PATH } });
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`${tool}.*install.*https://`));
  });

  test('that does not start is not taken for a broken build', async () => {
    onlyPrograms({ kustomize: 'exit 126' });
    await expect(gate({ head: OVERLAY })).rejects.toThrow(CannotRunError);
  });

  test('is stopped at the time limit', async () => {
    onlyPrograms({ kustomize: 'while :; do :; done' });
    process.env.PREAPPLY_RENDER_SECONDS = '0.2';
    const { reasons } = await gate({ head: OVERLAY });
    expect(reasons).toEqual([expect.stringContaining('kustomize did not finish within 0.2 seconds')]);
  });

  test('is given no credential of the run', async () => {
    const log = new Directory();
    onlyPrograms({ kustomize: `export -p > '${log.path}/env'` });
    process.env.INPUT_TOKEN = 'private';
    await gate({ head: OVERLAY });
    expect(log.read('env')).toContain('PATH=');
    expect(log.read('env')).not.toContain('private');
  });
});

describeWith(['kubectl'], 'kubectl', () => {
  test('stands in for kustomize', async () => {
    onlyPrograms({ kubectl: real('kubectl') });
    const { errors } = await gate({ both: OVERLAY, head: { 'base/cart.yaml': deployment({ app: 'basket' }) } });
    expect(errors).toEqual([`${IMMUTABLE} base/cart.yaml: app: basket`]);
  });
});

describeWith(['kustomize', 'helm'], 'an untrusted change', () => {
  test('needs helm for a chart that Kustomize inflates', async () => {
    onlyPrograms({ kustomize: real('kustomize') });
    await expect(gate({ head: INFLATED })).rejects.toThrow(/need helm/);
  });

  test('is rendered with no flag that runs code or asks a cluster', async () => {
    const runs = recordRuns();
    await gate({ head: { ...INFLATED, ...under('chart', CHART) } });
    expect(runs().filter((run) => /^(kustomize build|helm template) /.test(run))).toHaveLength(3);
    expect(runs().join('\n')).not.toMatch(/plugins|exec|post-renderer|enable-dns|dependency|validate|dry-run/);
  });

  describe('runs no program', () => {
    const outside = new Directory({ 'run.sh': '#!/bin/sh\n: > "$0.ran"\n' });
    const program = join(outside.path, 'run.sh');
    chmodSync(program, 0o755);
    const annotations = { 'config.kubernetes.io/function': `exec: { path: ${program} }` };
    const plugin = { apiVersion: 'example.com/v1', kind: 'Maker', metadata: { name: 'maker', annotations } };
    const inflator = {
      apiVersion: 'builtin',
      kind: 'HelmChartInflationGenerator',
      metadata: { name: 'chart' },
      name: 'shop',
    };

    test.each([
      ['an exec generator', { generators: ['plugin.yaml'] }, plugin],
      ['an inline transformer', { transformers: [JSON.stringify(plugin)] }, plugin],
      ['a validator in a directory', { validators: ['checks'] }, plugin],
      ["Kustomize's own Helm plugin", { generators: ['plugin.yaml'] }, inflator],
    ])('as %s', async (_, settings, content) => {
      const checks = { 'checks/kustomization.yaml': { resources: ['../plugin.yaml'] } };
      const head = under('app', {
        'kustomization.yaml': settings,
        'plugin.yaml': content,
        ...(settings.validators && checks),
      });
      const { findings, reasons } = await gate({ head });
      expect(findings).toEqual([]);
      expect(reasons).toContainEqual(expect.stringContaining('plugins'));
      expect(existsSync(`${program}.ran`)).toBe(false);
    });

    test('as a post-renderer in the name of a release', async () => {
      const helmCharts = [{ name: 'shop', releaseName: `--post-renderer=${program}` }];
      const { reasons } = await gate({ head: { ...INFLATED, 'app/kustomization.yaml': { helmCharts } } });
      expect(reasons).toEqual([expect.stringContaining('not plain')]);
      expect(existsSync(`${program}.ran`)).toBe(false);
    });
  });

  describe('reads nothing outside the repository', () => {
    // Whatever read this file would show its name in a finding.
    const outside = new Directory({
      'private.yaml': configMap({}, 'NOT_OURS'),
      'schema.json': '{"required":["NOT_OURS"]}',
    });
    const file = join(outside.path, 'private.yaml');
    const climbing = '../'.repeat(20) + file.slice(1);
    const app = (settings, more) => under('app', { 'kustomization.yaml': settings, ...more });
    const builtin = { apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: 'patch' }, path: file };

    test.each([
      ['an absolute path', app({ resources: [file] })],
      ['a path that climbs', app({ resources: [climbing] })],
      ['a key in another case', app({ Resources: [file] })],
      ['a link', app({ resources: ['link.yaml'] }, { 'link.yaml': { link: file } })],
      ['a link to a directory', app({ resources: ['link/private.yaml'] }, { link: { link: outside.path } })],
      ["a generator's file", app({ configMapGenerator: [{ name: 'copy', files: [`key=${file}`] }] })],
      ['a built-in plugin', app({ transformers: ['patch.yaml'] }, { 'patch.yaml': builtin })],
      [
        "a link among a chart's templates",
        under('chart', { 'Chart.yaml': chartYaml(), 'templates/link.yaml': { link: file } }),
      ],
    ])('through %s', async (_, head) => {
      const result = await gate({ head });
      expect(result.findings).toMatchObject([
        { rule: 'source/build-fails', message: expect.stringContaining('leads out of the repository') },
      ]);
      expect(JSON.stringify(result)).not.toContain('NOT_OURS');
    });

    test("through a chart's schema", async () => {
      const schema = JSON.stringify({ $ref: `file://${outside.path}/schema.json` });
      const { summary } = await gate({ head: under('chart', { ...CHART, 'values.schema.json': schema }) });
      expect(summary).toMatchObject({ errors: 0, checked: 2, notChecked: 0 });
    });

    test('but follows a link inside it', async () => {
      const both = app(
        { resources: ['link.yaml'] },
        { 'link.yaml': { link: 'real/cart.yaml' }, 'real/cart.yaml': deployment() },
      );
      const { errors } = await gate({ both, head: { 'app/real/cart.yaml': deployment({ app: 'basket' }) } });
      expect(errors).toEqual([`${IMMUTABLE} app/real/cart.yaml: app: basket`]);
    });
  });
});
