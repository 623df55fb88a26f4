import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { definition, deployment, KINDS, widget } from './manifests.js';

type Files = Iterable<readonly [path: string, text: string]>;

/** A repository whose last commit is the change. */
export interface Layout {
  base: () => Files;
  change: () => Files;
}

const CHANGED_FILES = 20;
const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** Five kinds, one object a file, and 20 changed files spread over them. */
export function manifests(count: number, directoryOf = (app: string) => `apps/${app}`): Layout {
  const file = (n: number, edit: number) => {
    const [kind, write] = KINDS[n % KINDS.length]!;
    const app = `app-${Math.floor(n / KINDS.length)}`;
    return [`${directoryOf(app)}/${app}-${kind}.yaml`, write(app, edit)] as const;
  };
  const stride = Math.floor(count / CHANGED_FILES / KINDS.length) * KINDS.length;
  return {
    base: () => range(count).map((n) => file(n, 0)),
    change: () => range(CHANGED_FILES).map((n) => file(n * stride + (n % KINDS.length), 1)),
  };
}

export function oneFile(count: number): Layout {
  const text = (edit: number) =>
    range(count)
      .map((n) => deployment(`app-${n}`, n === 0 ? edit : 0))
      .join('---\n');
  return { base: () => [['all.yaml', text(0)]], change: () => [['all.yaml', text(1)]] };
}

export function changedSelectors(count: number): Layout {
  const files = (label: string) =>
    range(count).map(
      (n) => [`apps/${n}/app.yaml`, deployment(`app-${n}`).replaceAll(' app: ', ` app: ${label}`)] as const,
    );
  return { base: () => files('old-'), change: () => files('new-') };
}

export function definitions(count: number, fields = 100): Layout {
  return {
    base: () => [
      ...range(count).map((n) => [`crds/${n}.yaml`, definition(n, fields)] as const),
      ['app/widget.yaml', widget(0)],
    ],
    change: () => [['app/widget.yaml', widget(1)]],
  };
}

export function overlays(count: number): Layout {
  const overlay = (n: number, replicas: number) =>
    [
      `overlays/${n}/kustomization.yaml`,
      `namespace: site-${n}\nresources: [../../base]\nreplicas:\n  - { name: app, count: ${replicas} }\n`,
    ] as const;
  return {
    base: () => [
      ['base/kustomization.yaml', `resources: [${KINDS.map(([kind]) => `${kind}.yaml`).join(', ')}]\n`],
      ...KINDS.map(([kind, write]) => [`base/${kind}.yaml`, write('app')] as const),
      ...range(count).map((n) => overlay(n, 2)),
    ],
    change: () => [overlay(0, 3)],
  };
}

export function charts(count: number): Layout {
  const values = (n: number, tag: number) => [`charts/${n}/values.yaml`, `tag: 1.${tag}.0\n`] as const;
  const chart = (n: number) => [
    [`charts/${n}/Chart.yaml`, `apiVersion: v2\nname: app-${n}\nversion: 1.0.0\n`] as const,
    values(n, 0),
    ...KINDS.map(
      ([kind, write]) =>
        [`charts/${n}/templates/${kind}.yaml`, write('app').replace(':1.0.0', ':{{ .Values.tag }}')] as const,
    ),
  ];
  return { base: () => range(count).flatMap(chart), change: () => [values(0, 1)] };
}

export function git(directory: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  return execFileSync('git', [...identity, ...args], { cwd: directory, encoding: 'utf8', maxBuffer: 2 ** 30 }).trim();
}

export async function createRepository(directory: string, { base, change }: Layout): Promise<void> {
  mkdirSync(directory, { recursive: true });
  git(directory, 'init', '-q', '-b', 'main');
  for (const files of [base(), change()]) {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(directory, path)), { recursive: true });
      writeFileSync(join(directory, path), text);
    }
    git(directory, 'add', '-A');
    git(directory, 'commit', '-q', '-m', 'step');
  }
  // As in a clone: the objects are packed, and git trusts the index, which it does not for files as new as the index.
  git(directory, 'repack', '-adq', '--window=0');
  await new Promise((resolve) => setTimeout(resolve, 1100));
  git(directory, 'update-index', '--refresh', '--force-write-index');
}
