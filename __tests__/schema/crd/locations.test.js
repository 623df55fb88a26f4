import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { LIMITS } from '../../../src/manifest/limits.js';
import { checkFiles, toYaml } from '../../support/check.js';
import { definitionOf, INTEGER, objectOf, outline, STRING, widget } from '../../support/definitions.js';
import { Directory, Repository } from '../../support/repository.js';

const spec = objectOf({ size: { ...INTEGER, maximum: 1 } });
const definition = definitionOf(spec);
const jsonSchema = (of = spec) => JSON.stringify(objectOf({ apiVersion: STRING, spec: of }));
const TEMPLATE = '{{.Group}}/{{ .ResourceKind }}_{{.ResourceAPIVersion}}.json';
const FILLED = 'example.com/widget_v1.json';
const REFUSED = ['error crd/invalid-value spec.size'];

async function check(schemas, { head = widget({ size: 5 }), both, ...config } = {}) {
  return outline(await checkFiles({ head: { 'app/a.yaml': head }, both, config: { schemas, ...config } }));
}

describe('local locations', () => {
  const outside = new Directory({
    'dump/crds.yaml': { apiVersion: 'v1', kind: 'List', items: [definition] },
    [`catalog/${FILLED}`]: jsonSchema(),
    'registry/master-standalone-strict/widget-example-v1.json': jsonSchema(),
    'registry/v1.31.0-standalone-strict/widget-example-v1.json': jsonSchema(objectOf({ size: INTEGER })),
    'pages/widget.json': '<html>',
  });
  const at = (path) => join(outside.path, path);

  test.each(['dump/crds.yaml', 'dump', `catalog/${TEMPLATE}`, 'registry'])('%s', async (path) => {
    expect(await check(['default', at(path)])).toEqual(REFUSED);
  });

  test('a template in the repository', async () => {
    expect(await check([`schemas/${TEMPLATE}`], { both: { [`schemas/${FILLED}`]: jsonSchema() } })).toEqual(REFUSED);
  });

  test.each([
    ['1.31', []],
    ['1.32', REFUSED],
  ])('the folder of release %s is tried before that of master', async (kubernetes, outcomes) => {
    expect(await check([at('registry')], { versions: { kubernetes } })).toEqual(outcomes);
  });

  test('a location that lacks the kind leaves it to the next, or not checked', async () => {
    expect(await check([at(`dump/${TEMPLATE}`), at('dump')])).toEqual(REFUSED);
    expect(await check([at(`dump/${TEMPLATE}`)])).toEqual(['not checked']);
  });

  test('a CRD in the repository comes first', async () => {
    expect(await check([at('dump')], { both: { 'crd.yaml': definitionOf() } })).toEqual([]);
  });

  test.each([
    [at('none.yaml'), 'could not be read for example.com/Widget: it is not there'],
    [at(`none/${TEMPLATE}`), 'could not be read for example.com/Widget: its folder is not there'],
    [at('pages/{{.ResourceKind}}.json'), 'could not be read for example.com/Widget: it holds no schema'],
    ['schemas/{{.Kind}}.json', 'may use only ResourceKind'],
  ])('%s ends the run', (location, reason) =>
    expect(check([location])).rejects.toThrow(`.preapply.yaml:2: schemas[0] ${reason}`),
  );

  test('a link in the repository does not lead out of it', () => {
    const repository = new Repository({ '.preapply.yaml': { schemas: ['crds/crds.yaml'] } });
    repository.write({ crds: { link: at('dump') }, 'a.yaml': widget({ size: 5 }) });
    expect(repository.preapply(['check'])).toMatchObject({ status: 2, stderr: expect.stringContaining('not there') });
  });
});

describe('a JSON Schema', () => {
  const closed = { additionalProperties: false };

  test.each([
    ['allows other fields', objectOf({}), { a: 1 }, []],
    ['unless it says not', objectOf({ b: STRING }, closed), { a: 1 }, ['error kubernetes/unknown-field spec.a']],
    ['lists null as a type', objectOf({ a: { type: ['string', 'null'] } }), { a: null }, []],
    [
      'lists two types',
      objectOf({ a: { type: ['string', 'integer'] } }),
      { a: [] },
      ['error kubernetes/wrong-type spec.a'],
    ],
    [
      'has a number for an exclusive bound',
      objectOf({ size: { ...INTEGER, exclusiveMinimum: 0 } }),
      { size: 0 },
      REFUSED,
    ],
    ['uses a keyword that no CRD has', objectOf({ a: { $ref: '#/definitions/a' } }), { a: { b: 1 } }, ['not checked']],
    ['uses one in oneOf', objectOf({ a: { oneOf: [{ const: 1 }, { const: 2 }] } }), { a: 1 }, ['not checked']],
  ])('%s', async (_, schema, value, outcomes) => {
    const both = { [`schemas/${FILLED}`]: jsonSchema(schema) };
    expect(await check([`schemas/${TEMPLATE}`], { both, head: widget(value) })).toEqual(outcomes);
  });
});

describe('over HTTP', () => {
  const files = { [`/${FILLED}`]: jsonSchema(), '/crds.yaml': toYaml(definition) };
  const serve = (response, path) => response.writeHead(files[path] ? 200 : 404).end(files[path]);
  const status = (code) => (response) => response.writeHead(code).end();
  let origin, requests, answer, cache;
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.setHeader('connection', 'close');
    answer(response, url.replace(/\?.*/, ''));
  });
  const remote = (options) => check([`${origin}/${TEMPLATE}`], options);

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    origin = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => {
    [requests, answer, cache] = [[], serve, new Directory().path];
    jest.replaceProperty(process, 'env', { ...process.env, XDG_CACHE_HOME: cache });
  });
  afterEach(() => {
    jest.restoreAllMocks();
    server.closeAllConnections();
  });
  afterAll(() => server.close());

  test('a file of CRDs', async () => expect(await check([`${origin}/crds.yaml?ref=v1`])).toEqual(REFUSED));

  test('a schema is fetched once, and again after a day', async () => {
    const head = [widget({ size: 5 }), widget({}, { metadata: { name: 'two' } })];
    expect([await remote({ head }), await remote({ head })]).toEqual([REFUSED, REFUSED]);
    expect(requests).toEqual([`/${FILLED}`]);

    const folder = join(cache, 'preapply/schemas');
    const yesterday = new Date(Date.now() - 25 * 3_600_000);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), yesterday, yesterday);
    await remote();
    expect(requests).toHaveLength(2);
  });

  test('a cache that cannot be written does no harm', async () => {
    process.env.XDG_CACHE_HOME = join(new Directory({ file: '' }).path, 'file');
    expect(await remote()).toEqual(REFUSED);
  });

  test.each([
    ['a built-in kind', { head: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } } }],
    ['a kind whose CRD is in the repository', { both: { 'crd.yaml': definition } }],
    ['a kind that would change the path', { head: widget({}, { kind: '../Widget' }) }],
  ])('nothing is fetched for %s', async (_, options) => {
    await remote(options);
    expect(requests).toEqual([]);
  });

  test('404 means that there is no schema', async () => {
    answer = status(404);
    expect(await remote()).toEqual(['not checked']);
  });

  test('a passing failure is tried again', async () => {
    answer = (response, path) => (requests.length === 1 ? status(503) : serve)(response, path);
    expect(await remote()).toEqual(REFUSED);
  });

  test.each([
    ['the server answers with status 503', status(503), 3],
    ['the server answers with status 403', status(403), 1],
    ['the connection fails', (response) => response.destroy(), 3],
    ['it holds no schema', (response) => response.end('<html>Sign in</html>'), 1],
    ['it is larger than 32 MiB', (response) => response.end(Buffer.alloc(LIMITS.fileBytes + 1)), 1],
  ])('the run ends, and nothing is cached, where %s', async (reason, fault, attempts) => {
    answer = fault;
    await expect(remote()).rejects.toThrow(`:2: schemas[0] could not be read for example.com/Widget: ${reason}`);
    expect([requests.length, readdirSync(cache)]).toEqual([attempts, []]);
  });

  test.each([
    ['answer', () => {}],
    ['finish', (response) => response.write('{')],
  ])('the run ends where the server does not %s in time', async (_, stall) => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    jest.spyOn(AbortSignal, 'timeout').mockImplementation(() => timeout(200));
    answer = stall;
    await expect(remote()).rejects.toThrow('it takes over 10 seconds');
  });

  test('a file of CRDs that is gone ends the run, and its URL is not shown', async () => {
    const { message } = await check([`${origin}/gone.yaml?token=hidden`]).catch((error) => error);
    expect(message).toContain('the server has no such file');
    expect(message).not.toContain('hidden');
  });

  test('a URL may not hold a password', async () => {
    const location = `${origin.replace('//', '//me:hidden@')}/crds.yaml`;
    await expect(check([location])).rejects.toThrow('must not hold a user or a password');
    expect(requests).toEqual([]);
  });
});
