// Asks the real server. Server-side apply goes straight over HTTP; client-side apply goes through the real kubectl.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ApplyMode } from '../../src/config/config.js';
import { Field } from '../../src/manifest/field.js';
import type { JsonObject } from '../../src/manifest/json.js';
import { identify } from '../../src/manifest/manifest.js';
import { apiPath, type ApiServer, type Reply, type Resource } from '../schemas/api-server.js';

/** The server's words where it refuses. */
export type Refusal = string | undefined;

const HUNG_UP: Reply = { status: 500, body: JSON.stringify({ message: 'The server hangs up.' }), warning: undefined };

export class Cluster {
  private resources: Resource[] = [];
  private readonly directory = mkdtempSync(join(tmpdir(), 'preapply-differential-'));

  constructor(private readonly server: ApiServer) {
    process.once('exit', () => rmSync(this.directory, { recursive: true, force: true }));
  }

  /** Stores the CRDs, waits until their kinds are served, and learns what the server serves. */
  async prepare(definitions: readonly JsonObject[]): Promise<void> {
    this.resources = await this.server.resources();
    for (const definition of definitions) {
      const [refusal] = await this.apply([definition], 'server-side', false);
      if (refusal) throw new Error(`The server refuses a CRD among the seeds: ${refusal}`);
    }
    // A kind takes a moment to be served, and for its first seconds the server holds back each create.
    if (definitions.length > 0) await setTimeout(6000);
    this.resources = await this.server.resources();
  }

  resourceOf({ apiVersion, kind }: JsonObject): Resource | undefined {
    return this.resources.find((resource) => resource.apiVersion === apiVersion && resource.kind === kind);
  }

  async apply(objects: readonly JsonObject[], mode: ApplyMode, dryRun: boolean): Promise<Refusal[]> {
    if (mode === 'client-side') return this.kubectlApply(objects, dryRun);
    const query = `?fieldManager=differential&force=true&fieldValidation=Strict${dryRun ? '&dryRun=All' : ''}`;
    const refusals: Refusal[] = [];
    for (const object of objects) {
      const url = this.urlOf(object) + query;
      const { status, body } = await this.send('PATCH', url, JSON.stringify(object), 'application/apply-patch+yaml');
      refusals.push(status < 300 ? undefined : (JSON.parse(body) as { message: string }).message);
    }
    return refusals;
  }

  /** What strict decoding, which kubectl asks for by default, says of the object's fields. */
  async unknownFields(object: JsonObject): Promise<Refusal> {
    const collection = this.urlOf(object).replace(/\/[^/]*$/, '');
    const { body } = await this.send('POST', `${collection}?fieldValidation=Strict&dryRun=All`, JSON.stringify(object));
    const { message } = JSON.parse(body) as { message?: string };
    return message?.includes('strict decoding error') ? message : undefined;
  }

  /** Pod Security admission looks up the namespace of a pod. */
  async makeRoomFor(object: JsonObject): Promise<void> {
    if (object.kind !== 'Pod') return;
    await this.send('POST', '/api/v1/namespaces', JSON.stringify({ metadata: { name: identify(object).namespace } }));
  }

  /** No controller runs here, so this does to a stored claim what one would. */
  async settle(object: JsonObject): Promise<void> {
    if (object.kind !== 'PersistentVolumeClaim') return;
    const status = { phase: 'Bound', capacity: new Field(object).at('spec.resources.requests').value };
    await this.send(
      'PATCH',
      `${this.urlOf(object)}/status`,
      JSON.stringify({ status }),
      'application/merge-patch+json',
    );
  }

  async delete(object: JsonObject): Promise<void> {
    const release = JSON.stringify({ metadata: { finalizers: null } });
    await this.send('PATCH', this.urlOf(object), release, 'application/merge-patch+json');
    await this.send('DELETE', `${this.urlOf(object)}?gracePeriodSeconds=0&propagationPolicy=Background`);
  }

  /** A dropped connection is tried once more. A request that drops it again makes the server panic, which is a refusal. */
  private async send(...request: Parameters<ApiServer['send']>): Promise<Reply> {
    const attempt = () =>
      this.server.send(...request).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ECONNRESET') throw error;
        return undefined;
      });
    return (await attempt()) ?? (await attempt()) ?? HUNG_UP;
  }

  private urlOf(object: JsonObject): string {
    const { apiVersion = '', namespaced, name: plural } = this.resourceOf(object) ?? {};
    const { namespace, name } = identify(object);
    return `${apiPath(apiVersion)}${namespaced ? `/namespaces/${namespace}` : ''}/${plural}/${encodeURIComponent(name)}`;
  }

  /** One process takes them all, and names the file in each error. Where that does not add up, it takes each alone. */
  private async kubectlApply(objects: readonly JsonObject[], dryRun: boolean): Promise<Refusal[]> {
    const files = objects.map((_, index) => `case-${index}.json`);
    files.forEach((file, index) => writeFileSync(join(this.directory, file), JSON.stringify(objects[index])));
    const { stdout, stderr } = await this.kubectl([
      'apply',
      '--output=name',
      // With either of these on, kubectl parses the OpenAPI document again for each object.
      '--validate=false',
      '--openapi-patch=false',
      `--dry-run=${dryRun ? 'server' : 'none'}`,
      ...files.map((file) => `--filename=${file}`),
    ]);
    const accepted = stdout.split('\n').filter(Boolean).length;
    const errors = stderr
      .split(/^(?=Error from server|error|unable to|The \w+ |Warning: )/m)
      .filter((text) => text && !text.startsWith('Warning: '));
    if (objects.length === 1) return [accepted === 1 ? undefined : errors.join('').trim()];

    const refusals = files.map((file) => errors.find((text) => text.includes(`"${file}"`))?.trim());
    const unnamed = errors.filter((text) => !text.includes('"case-'));
    if (unnamed.length === 0 && accepted === refusals.filter((refusal) => !refusal).length) return refusals;
    const half = Math.ceil(objects.length / 2);
    return [
      ...(await this.kubectlApply(objects.slice(0, half), dryRun)),
      ...(await this.kubectlApply(objects.slice(half), dryRun)),
    ];
  }

  private kubectl(args: string[]): Promise<{ stdout: string; stderr: string }> {
    const { port, token } = this.server;
    const connection = [
      `--server=https://127.0.0.1:${port}`,
      `--token=${token}`,
      '--insecure-skip-tls-verify',
      '--cache-dir=cache',
    ];
    // The user's own kubeconfig must play no part.
    const env = { PATH: process.env.PATH, KUBECONFIG: join(this.directory, 'none') };
    return new Promise((resolve, reject) => {
      execFile(
        'kubectl',
        [...connection, ...args],
        { cwd: this.directory, env, maxBuffer: 2 ** 28 },
        (error, stdout, stderr) => {
          if (error?.code === 'ENOENT') reject(new Error('Cannot run kubectl. Put it on PATH.'));
          else resolve({ stdout, stderr });
        },
      );
    });
  }
}
