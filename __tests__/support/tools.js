import { describe } from '@jest/globals';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function missingTools(tools) {
  const directories = (process.env.PATH ?? '').split(delimiter);
  return tools.filter((tool) => !directories.some((directory) => existsSync(join(directory, tool))));
}

/** A suite that needs programs on PATH. Without them it is skipped, by name; CI fails on a skipped test. */
export function describeWith(tools, name, suite) {
  const missing = missingTools(tools);
  if (missing.length === 0) return describe(name, suite);
  process.stderr.write(`Skipped "${name}": ${missing.join(' and ')} not on PATH.\n`);
  return describe.skip(name, suite);
}
