import { parseArgs } from 'node:util';
import { CannotRunError } from '../errors.js';
import { didYouMean, listOf } from '../formats/wording.js';
import { parseShard, type CheckOptions } from '../options.js';

const FLAGS = {
  base: { type: 'string' },
  head: { type: 'string' },
  all: { type: 'boolean' },
  format: { type: 'string' },
  config: { type: 'string' },
  'fail-on': { type: 'string' },
  strict: { type: 'boolean' },
  fix: { type: 'boolean' },
  shard: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export type Flags = ReturnType<typeof parseArguments>['flags'];

export function parseArguments(args: string[]) {
  // The strict parser's own messages do not name a remedy, so mistakes are found in the tokens first.
  for (const token of parseArgs({ args, options: FLAGS, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(FLAGS, name)) {
      const meant = didYouMean(name, Object.keys(FLAGS));
      throw new CannotRunError(
        `${rawName} is not an option; ${meant ? `did you mean --${meant}?` : 'see preapply --help.'}`,
      );
    }
    const takesValue = FLAGS[name as keyof typeof FLAGS].type === 'string';
    if (takesValue && (!value || (!inlineValue && value.startsWith('-')))) {
      throw new CannotRunError(`${rawName} has no value; give one after it.`);
    }
    if (!takesValue && inlineValue) throw new CannotRunError(`${rawName} takes no value; give it alone.`);
  }
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const [command, ...operands] = positionals;
  return { command, operands, flags: values };
}

export function choice<const T extends string>(what: string, value: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const meant = didYouMean(value, choices);
  throw new CannotRunError(
    `"${value}" is not ${what}; ${meant ? `did you mean ${meant}?` : `use ${listOf(choices, 'or')}.`}`,
  );
}

export function optionsOf(paths: string[], flags: Flags): CheckOptions {
  const { base, head, all, config, strict, shard, 'fail-on': failOn } = flags;
  return {
    paths,
    base,
    head,
    all,
    config,
    strict,
    failOn: failOn === undefined ? undefined : choice('a level for --fail-on', failOn, ['error', 'warning', 'never']),
    shard: shard === undefined ? undefined : parseShard(shard),
  };
}
