import { CannotRunError, messageOf } from '../errors.js';
import { logLine } from '../report/github.js';
import { VERSION } from '../version.js';
import { choice, parseArguments } from './arguments.js';
import { checkCommand } from './check.js';
import { USAGE } from './usage.js';

/** Runs the command, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  // A reader such as `head` may close the pipe early, which changes nothing about the verdict.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(2);
  });
  try {
    const { output, code = 0 } = await dispatch(args);
    process.stdout.write(output);
    return code;
  } catch (error) {
    const message =
      error instanceof CannotRunError ? error.message : `${messageOf(error)}; please report this as a bug.`;
    process.stderr.write(`preapply: ${logLine(message)}\n`);
    return 2;
  }
}

async function dispatch(args: string[]): Promise<{ output: string; code?: number }> {
  const { command, operands, flags } = parseArguments(args);
  if (flags.version) return { output: `${VERSION}\n` };
  if (flags.help || command === 'help') return { output: USAGE };
  if (command === undefined)
    throw new CannotRunError('No command was given; run "preapply check", or see preapply --help.');
  const name = choice('a command', command, ['check', 'scopes', 'rules', 'explain']);
  if (name === 'check') return checkCommand(operands, flags);
  const listings = await import('./listings.js');
  return { output: await listings[name](operands, flags) };
}
