import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { CannotRunError } from '../../errors.js';
import { NotRendered } from './failure.js';

const DEFAULT_SECONDS = 60;
const LONGEST_SECONDS = 3600;
const LARGEST_OUTPUT_MB = 128;
/** Enough for the version managers that stand in for the tools. No credential of the run is passed on. */
const PASSED_ON = /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|(ASDF|MISE|AQUA)_(?!.*TOKEN)\w+)$/i;

/** A version manager's stand-in exits with one of these numbers where no version is installed. */
const COULD_NOT_START: unknown[] = ['EACCES', 'ENOEXEC', 126, 127];

/** The commands that can do each job, best first. */
const TOOLS = {
  kustomize: {
    commands: [
      ['kustomize', 'build'],
      ['kubectl', 'kustomize'],
    ],
    missing:
      'Kustomize directories need kustomize or kubectl, and neither is on PATH: install one from https://kubectl.docs.kubernetes.io/installation/.',
  },
  helm: {
    commands: [['helm', 'template']],
    missing: 'Helm charts need helm, which is not on PATH: install it from https://helm.sh/docs/intro/install/.',
  },
} as const;

export type ToolResult = { output: string } | { complaint: string };

const inTurn = pLimit(Math.max(2, availableParallelism()));

/** Runs a renderer on the files of a scratch directory. */
export async function runTool(tool: keyof typeof TOOLS, args: readonly string[], scratch: string): Promise<ToolResult> {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
    // Go's default has Kustomize spend over a third of its time collecting garbage.
    GOGC: '400',
    GIT_ALLOW_PROTOCOL: 'none',
    KUBECONFIG: join(scratch, 'no-cluster'),
    HELM_PLUGINS: join(scratch, 'no-plugins'),
  };
  for (const [command, verb] of TOOLS[tool].commands) {
    const result = await inTurn(() => run(command, [verb, ...args], scratch, env));
    if (result) return result;
  }
  throw missing(tool);
}

/** Gives nothing if the command is not installed. */
function run(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<ToolResult | undefined> {
  const seconds = timeLimit();
  const limits = { timeout: Math.ceil(seconds * 1000), maxBuffer: LARGEST_OUTPUT_MB * 2 ** 20 };
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env, killSignal: 'SIGKILL', ...limits }, (error, output, complaint) => {
      if (!error) resolve({ output });
      else if (error.code === 'ENOENT') resolve(undefined);
      else if (COULD_NOT_START.includes(error.code))
        reject(new CannotRunError(`${command} is on PATH, but does not start; install it again.`));
      else if (typeof error.code === 'number') resolve({ complaint });
      else {
        const bounds = `${seconds} seconds and ${LARGEST_OUTPUT_MB} MB of output`;
        reject(new NotRendered(`${command} did not finish within ${bounds}.`));
      }
    });
  });
}

function timeLimit(): number {
  const seconds = Number(process.env.PREAPPLY_RENDER_SECONDS || DEFAULT_SECONDS);
  if (seconds > 0 && seconds <= LONGEST_SECONDS) return seconds;
  throw new CannotRunError(`PREAPPLY_RENDER_SECONDS must be a number above 0 and at most ${LONGEST_SECONDS}.`);
}

export function missing(tool: keyof typeof TOOLS): CannotRunError {
  return new CannotRunError(TOOLS[tool].missing);
}

/** Lends an empty directory. Tools only ever see copies, so that they can read nothing else. */
export async function withScratch<T>(use: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preapply-')));
  try {
    return await use(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function writeInto(directory: string, path: string, content: Buffer | string): string {
  // Git and tar can both hold such a path, though neither would check it out.
  if (path.split(/[/\\]/).includes('..'))
    throw new NotRendered(`The path ${JSON.stringify(path)} is not safe to copy.`);
  const file = join(directory, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
