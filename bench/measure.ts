import { spawnSync } from 'node:child_process';

export interface Run {
  command: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** The exit code that shows that the run did its work. */
  status?: number;
}

const LEAST_ROUNDS = 3;
const MOST_ROUNDS = 21;
const TIME_FOR_EACH_MS = 3000;

/** The median time of each whole process, in ms. They take turns, so that a busy moment costs all alike. */
export function timeAll(runs: readonly Run[]): number[] {
  const times = runs.map((): number[] => []);
  for (const run of runs) execute(run);
  const deadline = performance.now() + TIME_FOR_EACH_MS * runs.length;
  for (let round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && performance.now() < deadline); round++) {
    runs.forEach((run, index) => {
      const start = performance.now();
      execute(run);
      times[index]!.push(performance.now() - start);
    });
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1]!);
}

/** The peak resident memory of a Node process, its threads included, in MB. */
export function peakMemory(run: Run): number {
  const probe = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;
  const stderr = execute({ ...run, args: ['--import', probe, ...run.args] });
  return Math.max(...[...stderr.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Number(kilobytes))) / 1024;
}

function execute({ command, args, cwd, env, status = 0 }: Run): string {
  // Loading extra certificates doubles the start of Node, which would flatter every ratio.
  const fullEnv = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined, ...env };
  const outcome = spawnSync(command, args, { cwd, env: fullEnv, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (outcome.status === status) return outcome.stderr;
  throw new Error(
    `${command} ${args.join(' ')} gave ${outcome.status}: ${outcome.stderr}${outcome.stdout.slice(0, 1000)}`,
  );
}
