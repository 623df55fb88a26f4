import { check } from '../check.js';
import { CannotRunError } from '../errors.js';
import { counted } from '../formats/wording.js';
import { formatJson } from '../report/json.js';
import { formatText } from '../report/text.js';
import type { CheckResult } from '../verdict/result.js';
import { choice, optionsOf, type Flags } from './arguments.js';
import { progressLine } from './progress.js';

const FORMATS = {
  text: (result: CheckResult) => formatText(result, { colour: wantsColour() }),
  json: formatJson,
  sarif: async (result: CheckResult) => (await import('../report/sarif.js')).formatSarif(result),
  junit: async (result: CheckResult) => (await import('../report/junit.js')).formatJunit(result),
  github: async (result: CheckResult) => (await import('../report/github.js')).formatGithub(result),
  markdown: async (result: CheckResult) => (await import('../report/markdown.js')).formatMarkdown(result),
};

export async function checkCommand(paths: string[], flags: Flags): Promise<{ output: string; code: number }> {
  const format = choice('a format', flags.format ?? 'text', Object.keys(FORMATS) as (keyof typeof FORMATS)[]);
  if (flags.fix && flags.head !== undefined)
    throw new CannotRunError('--fix edits the working tree; drop --head or --fix.');
  const options = optionsOf(paths, flags);
  const run = async () => {
    const progress = progressLine(process.stderr);
    return check({ ...options, onProgress: progress.update }).finally(progress.clear);
  };
  let result = await run();
  if (flags.fix) {
    const fixed = await (await import('./fix.js')).fixAll(result, run);
    process.stderr.write(`Fixed ${counted(fixed.count, 'finding')}.\n`);
    result = fixed.result;
  }
  return { output: await FORMATS[format](result), code: result.summary.passed ? 0 : 1 };
}

function wantsColour(): boolean {
  const { FORCE_COLOR } = process.env;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && process.stdout.hasColors();
}
