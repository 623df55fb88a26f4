// A real kube-apiserver and its etcd on loopback, for the schema generator and the differential test.
import { spawn, type ChildProcess } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const START_TIMEOUT_MS = 180_000;

// Their answers depend on what else is in the cluster.
const STATEFUL_PLUGINS = [
  'NamespaceLifecycle',
  'ServiceAccount',
  'Priority',
  'RuntimeClass',
  'PersistentVolumeClaimResize',
  'DefaultStorageClass',
  'DefaultIngressClass',
  'ResourceQuota',
  'LimitRanger',
];

export interface Reply {
  status: number;
  body: string;
  warning: string | undefined;
}

export class ApiServer {
  // The server signs its own certificate, and is reached only on loopback.
  private readonly agent = new Agent({ keepAlive: true, rejectUnauthorized: false });

  constructor(
    readonly port: number,
    readonly token: string,
    private readonly shutDown: () => Promise<void> = () => Promise.resolve(),
  ) {}

  /** `program` and `etcd` are looked up on PATH. */
  static async start(program = 'kube-apiserver', flags: string[] = []): Promise<ApiServer> {
    const directory = mkdtempSync(join(tmpdir(), 'preapply-server-'));
    const [port = 0, clientPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
    const [client, peer] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
    const token = randomUUID();
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(join(directory, 'sa.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
    writeFileSync(join(directory, 'tokens.csv'), `${token},admin,1,"system:masters"\n`);

    const log = openSync(join(directory, 'log'), 'a');
    const children: ChildProcess[] = [];
    const cleanUp = () => {
      for (const child of children) child.kill('SIGKILL');
      rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
    };
    process.once('exit', cleanUp);
    const run = async (command: string, args: string[]) => {
      const child = spawn(command, args, { cwd: directory, stdio: ['ignore', log, log] });
      await once(child, 'spawn').catch(() => {
        throw new Error(`Cannot run ${command}. Install kubernetes-server and etcd from conda-forge, on PATH.`);
      });
      children.push(child);
    };
    await run('etcd', [
      '--unsafe-no-fsync',
      `--listen-client-urls=${client}`,
      `--advertise-client-urls=${client}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
    ]);
    await run(program, [
      `--etcd-servers=${client}`,
      `--secure-port=${port}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      '--cert-dir=certs',
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
      '--service-account-key-file=sa.key',
      '--service-account-signing-key-file=sa.key',
      '--service-account-issuer=https://issuer.example.com',
      '--service-cluster-ip-range=10.96.0.0/12',
      '--allow-privileged=true',
      '--enable-priority-and-fairness=false',
      `--disable-admission-plugins=${STATEFUL_PLUGINS.join(',')}`,
      ...flags,
    ]);

    const server = new ApiServer(port, token, async () => {
      const killed = children.filter((child) => child.kill('SIGKILL'));
      await Promise.all(killed.map((child) => once(child, 'exit')));
      process.off('exit', cleanUp);
      cleanUp();
    });
    const deadline = Date.now() + START_TIMEOUT_MS;
    while ((await server.send('GET', '/readyz').catch(() => undefined))?.status !== 200) {
      if (Date.now() > deadline || children.some((child) => child.exitCode !== null)) {
        const said = readFileSync(join(directory, 'log'), 'utf8').slice(-2000);
        await server.stop();
        throw new Error(`${program} did not start:\n${said}`);
      }
      await setTimeout(250);
    }
    return server;
  }

  send(method: string, path: string, body?: string, contentType = 'application/json'): Promise<Reply> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': contentType };
    return new Promise((resolve, reject) => {
      request({ host: '127.0.0.1', port: this.port, agent: this.agent, method, path, headers }, (reply) => {
        const { statusCode: status = 0, headers } = reply;
        text(reply).then((body) => resolve({ status, body, warning: headers.warning }), reject);
      })
        .on('error', reject)
        .end(body);
    });
  }

  async get<T>(path: string): Promise<T> {
    const { status, body } = await this.send('GET', path);
    if (status !== 200) throw new Error(`GET ${path} gave ${status}: ${body}`);
    return JSON.parse(body) as T;
  }

  /** Every kind that can be created. */
  async resources(): Promise<Resource[]> {
    const { groups } = await this.get<{ groups: { versions: { groupVersion: string }[] }[] }>('/apis');
    const apiVersions = ['v1', ...groups.flatMap(({ versions }) => versions.map((version) => version.groupVersion))];
    const found: Resource[] = [];
    for (const apiVersion of apiVersions) {
      const { resources } = await this.get<{ resources: (Resource & { verbs: string[] })[] }>(apiPath(apiVersion));
      for (const { name, kind, namespaced, verbs } of resources) {
        if (!name.includes('/') && verbs.includes('create')) found.push({ apiVersion, name, kind, namespaced });
      }
    }
    return found;
  }

  async stop(): Promise<void> {
    this.agent.destroy();
    await this.shutDown();
  }
}

export interface Resource {
  apiVersion: string;
  kind: string;
  /** The plural in its URL. */
  name: string;
  namespaced: boolean;
}

export function apiPath(apiVersion: string): string {
  return apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}
