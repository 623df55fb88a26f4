// Loaded before the Action. A wait is noted and skipped, so that tests see its length without sitting through it.
import { appendFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

timers.setTimeout = async (milliseconds) => appendFileSync(process.env.WAITS_FILE, `${milliseconds / 1000}\n`);
syncBuiltinESMExports();

// Only the first request is given up early, so that a slow machine cannot fail the others.
if (process.env.FIRST_TIMEOUT_MS) {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = () => {
    AbortSignal.timeout = timeout;
    return timeout(Number(process.env.FIRST_TIMEOUT_MS));
  };
}
