import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { create as pack } from 'tar';
import { toYaml } from '../support/check.js';
import { Directory, Repository } from '../support/repository.js';
import { describeWith } from '../support/tools.js';
import {
  application,
  CHART,
  chartYaml,
  deployment,
  fluxKustomization,
  fluxSource,
  helmRelease,
  IMMUTABLE,
  under,
} from './files.js';
import { gate } from './support.js';

/** A host on loopback. A route is a body, or a function that answers. */
function host() {
  const self = { routes: {}, requests: [] };
  const server = createServer((request, response) => {
    self.requests.push(request.url);
    const route = self.routes[request.url.split('?')[0]] ?? self.otherwise;
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route ? 200 : 404).end(route);
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    self.name = `127.0.0.1:${server.address().port}`;
    self.url = `http://${self.name}`;
  });
  beforeEach(() => (self.requests.length = 0));
  afterAll(() => server.close().closeAllConnections());
  return self;
}

/** Serves a repository by version 2 of git's protocol. */
const gitServer = (path) => (request, response) => {
  const advertises = request.method === 'GET';
  const flags = ['--stateless-rpc', ...(advertises ? ['--advertise-refs'] : [])];
  const git = spawn('git', ['upload-pack', ...flags, path], { env: { ...process.env, GIT_PROTOCOL: 'version=2' } });
  response.setHeader('content-type', `application/x-git-upload-pack-${advertises ? 'advertisement' : 'result'}`);
  if (!advertises) request.pipe(git.stdin);
  git.stdout.pipe(response);
};

/** 1.1.0 changes a selector, 1.2.0 a claim template, and 1.0.1 nothing that matters. */
const VERSIONS = { '1.0.0': {}, '1.0.1': { replicas: 2 }, '1.1.0': { app: 'basket' }, '1.2.0': { size: '2Gi' } };

function packed(version) {
  const values = { ...CHART['values.yaml'], ...VERSIONS[version] };
  const { path } = new Directory(
    under('shop', { ...CHART, 'Chart.yaml': chartYaml({ version }), 'values.yaml': values }),
  );
  pack({ sync: true, gzip: true, cwd: path, file: join(path, 'chart.tgz') }, ['shop']);
  return readFileSync(join(path, 'chart.tgz'));
}

describeWith(['kustomize', 'helm'], 'remote inputs', () => {
  const [charts, stranger] = [host(), host()];
  const allowing = () => ({ 'remote-hosts': [charts.name] });

  beforeAll(() => {
    const entries = Object.keys(VERSIONS).map((version) => ({ version, urls: [`shop-${version}.tgz`] }));
    const challenge = { 'www-authenticate': `Bearer realm="${charts.url}/token",service="charts"` };
    const withToken = (body) => (request, response) =>
      request.headers.authorization === 'Bearer anonymous'
        ? response.end(body)
        : response.writeHead(401, challenge).end();
    Object.assign(charts.routes, {
      '/index.yaml': toYaml({ entries: { shop: entries } }),
      '/token': '{"token":"anonymous"}',
    });
    for (const version of Object.keys(VERSIONS)) {
      const archive = packed(version);
      charts.routes[`/shop-${version}.tgz`] = archive;
      charts.routes[`/v2/team/shop/manifests/${version}`] = withToken(
        JSON.stringify({ layers: [{ digest: `sha256:${version}` }] }),
      );
      charts.routes[`/v2/team/shop/blobs/sha256:${version}`] = withToken(archive);
    }
  });
  beforeEach(() => {
    process.env.XDG_CACHE_HOME = new Directory().path;
  });

  const ociSource = (tag) =>
    fluxSource('OCIRepository', 'shop-chart', { url: `oci://${charts.name}/team/shop`, ref: { tag } });
  const ociRelease = helmRelease({ chartRef: { kind: 'OCIRepository', name: 'shop-chart' } });
  const USERS = {
    'a HelmRelease': (version) => ({
      'app/shop.yaml': [
        fluxSource('HelmRepository', 'charts', { url: charts.url }),
        helmRelease({
          chart: { spec: { chart: 'shop', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
        }),
      ],
    }),
    'an OCIRepository': (version) => ({ 'app/shop.yaml': [ociSource(version), ociRelease] }),
    'an OCIRepository inside a HelmRelease': (version) => ({
      'app/shop.yaml': helmRelease({ chart: { kind: 'OCIRepository', spec: ociSource(version).spec } }),
    }),
    'an OCIRepository in another scope': (version) => ({
      'sources/shop.yaml': ociSource(version),
      'app/shop.yaml': ociRelease,
      'sync/shop.yaml': fluxKustomization(),
    }),
    'an Application': (targetRevision) => ({
      'app/shop.yaml': application({ repoURL: charts.url, chart: 'shop', path: undefined, targetRevision }),
    }),
    'a dependency': (version) => ({
      'app/Chart.yaml': chartYaml({
        name: 'all',
        version: '0.1.0',
        dependencies: [{ name: 'shop', version, repository: charts.url }],
      }),
    }),
    'a kustomization': (version) => ({
      'app/kustomization.yaml': { helmCharts: [{ name: 'shop', releaseName: 'shop', repo: charts.url, version }] },
    }),
  };
  const bump = (user, version, config) => gate({ base: USERS[user]('1.0.0'), head: USERS[user](version), config });

  describe.each(Object.keys(USERS))('a chart version in %s', (user) => {
    test.each([
      ['1.1.0', 'spec.selector'],
      ['1.2.0', 'spec.volumeClaimTemplates'],
    ])('is refused on its line where %s changes %s', async (version, path) => {
      const { errors, findings } = await bump(user, version, allowing());
      expect(errors).toEqual([expect.stringMatching(`^${IMMUTABLE} .*: ${version}$`)]);
      expect(findings[0].path).toContain(path);
    });

    test('is not checked, and its host not contacted, unless that is allowed', async () => {
      const { errors, reasons } = await bump(user, '1.1.0');
      expect(errors).toEqual([]);
      expect(reasons).toEqual([expect.stringContaining(`remote-hosts: ["${charts.name}"]`)]);
      expect(charts.requests).toEqual([]);
    });
  });

  test('a harmless version passes, and comes from the cache the second time', async () => {
    const first = await bump('a dependency', '1.0.1', allowing());
    expect(first.summary).toMatchObject({ errors: 0, checked: 1, notChecked: 0 });
    expect(charts.requests.splice(0).sort()).toEqual(['/index.yaml', '/shop-1.0.0.tgz', '/shop-1.0.1.tgz']);
    expect(await bump('a dependency', '1.0.1', allowing())).toEqual(first);
    expect(charts.requests).toEqual([]);
  });

  test('a range takes the newest version in it', async () => {
    const { findings } = await bump('a HelmRelease', '1.x', allowing());
    expect(findings).toMatchObject([{ path: expect.stringContaining('volumeClaimTemplates') }]);
  });

  const using = (resource) => ({ 'app/kustomization.yaml': { resources: [resource] } });

  test('a remote file is fetched at both versions', async () => {
    Object.assign(charts.routes, {
      '/v1.0.0/cart.yaml': deployment(),
      '/v2.0.0/cart.yaml': deployment({ app: 'basket' }),
    });
    const [old, now] = ['v1.0.0', 'v2.0.0'].map((tag) => `${charts.url}/${tag}/cart.yaml`);
    const { errors } = await gate({ base: using(old), head: using(now), config: allowing() });
    expect(errors).toEqual([`${IMMUTABLE} app/kustomization.yaml: - ${now}`]);
  });

  test('a remote base is fetched with git at both refs', async () => {
    const upstream = new Repository(
      under('base', { 'kustomization.yaml': { resources: ['cart.yaml'] }, 'cart.yaml': deployment() }),
    );
    upstream.commit({ 'base/cart.yaml': deployment({ app: 'basket' }) });
    charts.otherwise = gitServer(upstream.path);
    const [old, now] = ['main', 'change'].map((ref) => `${charts.url}/team/bases.git//base?ref=${ref}`);
    const { errors } = await gate({ base: using(old), head: using(now), config: allowing() });
    expect(errors).toEqual([`${IMMUTABLE} app/kustomization.yaml: - ${now}`]);
  });

  describe('a host that is not allowed is never contacted', () => {
    const app = (settings) => ({ 'app/kustomization.yaml': settings });
    const postRenderers = (path) => [{ kustomize: { patches: [{ path, patch: deployment() }] } }];

    test.each([
      ['a resource', (url) => using(url)],
      ['a git base', () => using(`${stranger.url}/team/bases.git//base`)],
      ['a patch', (url) => app({ patches: [{ path: url }] })],
      ["a generator's file", (url) => app({ configMapGenerator: [{ name: 'page', files: [`page=${url}`] }] })],
      ['an OpenAPI schema', (url) => app({ openapi: { path: url } })],
      [
        "a Flux Kustomization's component",
        () => ({
          'app/cart.yaml': deployment(),
          'sync/shop.yaml': fluxKustomization({ components: [`${stranger.url}/a/b.git`] }),
        }),
      ],
      [
        'a redirect from an allowed host',
        (url) => {
          charts.routes['/moved.yaml'] = (_, response) => response.writeHead(302, { location: url }).end();
          return using(`${charts.url}/moved.yaml`);
        },
      ],
    ])('for %s', async (_, filesWith) => {
      const { reasons } = await gate({ head: filesWith(`${stranger.url}/file.yaml`), config: allowing() });
      expect(reasons).toEqual([expect.stringContaining(`remote-hosts: ["${stranger.name}"]`)]);
      expect(stranger.requests).toEqual([]);
    });

    test.each([
      ["a chart's schema", (url) => under('chart', { ...CHART, 'values.schema.json': JSON.stringify({ $ref: url }) })],
      [
        "a post-renderer's patch",
        (url) => ({ ...under('chart', CHART), 'sync/shop.yaml': helmRelease({ postRenderers: postRenderers(url) }) }),
      ],
    ])('for %s, which is rendered without it', async (_, filesWith) => {
      const { changes } = await gate({ head: filesWith(`${stranger.url}/file.yaml`) });
      expect(changes.map(({ resource }) => resource)).toContainEqual(expect.stringContaining('StatefulSet'));
      expect(stranger.requests).toEqual([]);
    });
  });
});
