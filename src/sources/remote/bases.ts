import { mkdirSync } from 'node:fs';
import { posix } from 'node:path';
import type { Config } from '../../config/config.js';
import { Git } from '../../git/git.js';
import { grepIn } from '../../git/grep.js';
import type { Tree } from '../../git/tree.js';
import { commitTree, listCommit } from '../../git/trees.js';
import { NotRendered } from '../render/failure.js';
import { within } from '../render/snapshot.js';
import { cachePath, keptOnDisk, oncePerRun } from './cache.js';
import { allowed, download } from './http.js';

export type RemoteInput = { name: string; bytes: Buffer } | { tree: Tree; directory: string };

/** A commit or a release is taken never to change. */
const FIXED = /(^|[/-])([0-9a-f]{40}|v?\d+\.\d+\.\d+[\w.-]*)(\/|$)/;
const FETCHED = 'refs/fetched';
/** Git may speak only HTTP, only to the cleared host, with no credentials, and may not stall. */
const GIT_SETTINGS = [
  'http.followRedirects=false',
  'credential.helper=',
  'http.lowSpeedLimit=1000',
  'http.lowSpeedTime=60',
];

/** What a URL in a kustomization names: a file, or where `mayBeDirectory`, a directory of a git repository. */
export function fetchInput(text: string, mayBeDirectory: boolean, config: Config): Promise<RemoteInput> {
  const url = allowed(overHttp(text), config);
  const isFile = !mayBeDirectory || (/^https?:/.test(text) && /\.(ya?ml|json)$/.test(url.pathname));
  return oncePerRun(config, `input ${isFile} ${url.href}`, async () => {
    if (!isFile) return fetchDirectory(url, config);
    const get = () => download(url.href, config);
    const bytes = await (FIXED.test(url.pathname) ? keptOnDisk(url.href, get) : get());
    return { name: posix.basename(url.pathname) || 'file', bytes };
  });
}

/** A public repository that is named for SSH is also served over HTTPS. */
function overHttp(text: string): string {
  const address = text.replace(/^git::/i, '').replace(/^ssh:\/\//i, '');
  return address.includes('://') ? address : `https://${address.replace(/^[\w.-]+@/, '').replace(/^([^/:]+):/, '$1/')}`;
}

async function fetchDirectory(url: URL, config: Config): Promise<RemoteInput> {
  // As Kustomize reads it: the repository ends at `//` or `.git`, or else after its owner and name.
  const parts =
    /^(.*?\/_git\/[^/]+)(.*)$/.exec(url.pathname) ??
    /^(.+?)\/\/(.*)$/.exec(url.pathname) ??
    /^(.+?\.git)(\/.*)?$/.exec(url.pathname) ??
    /^(\/[^/]+\/[^/]+)(.*)$/.exec(url.pathname);
  const [, repository = url.pathname, path = ''] = parts ?? [];
  const ref = url.searchParams.get('ref') ?? url.searchParams.get('version') ?? 'HEAD';
  const directory = within('', path.replace(/^\/+/, ''));
  if (directory === undefined || !/^\w[\w./+-]*$/.test(ref))
    throw new NotRendered(`The address of a base on ${url.host} is malformed.`);
  const address = url.origin + repository;
  return { directory, tree: await oncePerRun(config, `git ${address} ${ref}`, () => fetchTree(address, ref)) };
}

async function fetchTree(address: string, ref: string): Promise<Tree> {
  const store = cachePath(`git ${address} ${ref}`);
  mkdirSync(store, { recursive: true });
  const git = new Git(store, { GIT_DIR: store, GIT_ALLOW_PROTOCOL: 'http:https', GIT_ASKPASS: '' });
  await git.run('init', '--bare', '--quiet');
  const isKept = FIXED.test(ref) && (await git.attempt('rev-parse', '--verify', FETCHED)).status === 0;
  if (!isKept) {
    const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
    const { status } = await git.attempt(
      ...settings,
      'fetch',
      '--quiet',
      '--depth=1',
      '--no-tags',
      '--',
      address,
      `+${ref}:${FETCHED}`,
    );
    if (status !== 0) throw new NotRendered(`${ref} of ${address} could not be fetched.`);
  }
  return commitTree(git, grepIn(git, FETCHED), await listCommit(git, FETCHED), new Map());
}
