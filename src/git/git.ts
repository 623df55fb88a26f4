import { execFile, spawnSync } from 'node:child_process';
import { CannotRunError } from '../errors.js';

export interface GitOutcome {
  status: number;
  stdout: string;
  stderr: string;
}

const maxBuffer = 2 ** 31 - 1;

/** Runs git in one directory, never through a shell. */
export class Git {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly cwd: string,
    env: Readonly<Record<string, string>> = {},
  ) {
    this.env = { ...process.env, GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...env };
  }

  /** For commands whose failure is an answer. */
  attempt(...args: string[]): Promise<GitOutcome> {
    return new Promise((resolve, reject) => {
      execFile('git', args, { cwd: this.cwd, env: this.env, maxBuffer }, (error, stdout, stderr) => {
        if (error?.code === 'ENOENT') reject(new GitMissingError());
        else resolve({ status: typeof error?.code === 'number' ? error.code : error ? 128 : 0, stdout, stderr });
      });
    });
  }

  async run(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await this.attempt(...args);
    if (status !== 0) throw gitFailed(args, stderr);
    return stdout;
  }

  /** For short commands that others wait on: the answer to an awaited one may queue behind other work. */
  attemptSync(...args: string[]): GitOutcome {
    const { status, stdout, stderr } = this.spawn(args, '');
    return { status: status ?? 128, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  runSync(args: string[], input = ''): Buffer {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status !== 0) throw gitFailed(args, stderr.toString());
    return stdout;
  }

  private spawn(args: string[], input: string) {
    const outcome = spawnSync('git', args, { cwd: this.cwd, env: this.env, maxBuffer, input });
    if (outcome.pid > 0) return outcome;
    const { code, message } = outcome.error as NodeJS.ErrnoException;
    throw code === 'ENOENT' ? new GitMissingError() : gitFailed(args, message);
  }
}

export class GitMissingError extends CannotRunError {
  constructor() {
    super('git is not on PATH; install it, or pass --all to audit the files without it.');
  }
}

export function gitFailed(args: readonly string[], stderr: string): CannotRunError {
  const lines = stderr.trim().split('\n');
  const reason = (lines.find((line) => line.startsWith('fatal: ')) ?? lines[0] ?? '').replace('fatal: ', '');
  return new CannotRunError(
    `git ${args[0]} failed (${reason}); check that the clone is whole and that git can read it.`,
  );
}

/** Splits the output of a command run with `-z`. */
export function records(output: string): string[] {
  return output === '' ? [] : output.slice(0, -1).split('\0');
}
