import * as core from '@actions/core';
import { CannotRunError, messageOf } from './errors.js';
import { run } from './github/run.js';
import { logLine } from './report/github.js';

try {
  process.exitCode = (await run()) ? 0 : 1;
} catch (error) {
  process.exitCode = 2;
  core.error(logLine(messageOf(error)), { title: 'preapply could not run' });
  if (!(error instanceof CannotRunError) && error instanceof Error) core.debug(logLine(error.stack ?? ''));
  core.setOutput('passed', false);
}
