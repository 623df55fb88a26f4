import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.js';

/** Seconds before each new attempt after a server error or a broken connection. */
const BACK_OFF = [0.5, 2, 5];
/** GitHub asks for at least this after a rate limit that names no time. */
const RATE_LIMIT_SECONDS = 60;
/** The check blocks a merge, so all its waiting together is bounded. */
const PATIENCE_SECONDS = 90;

/** What Octokit throws. GraphQL reports errors in a reply with status 200, and a broken connection has status 500. */
interface Failure {
  name?: string;
  status?: number;
  response?: { headers?: Headers };
  headers?: Headers;
  errors?: { type?: string }[];
}
type Headers = Record<string, string | undefined>;

export function statusOf(error: unknown): number | undefined {
  return (error as Failure).status;
}

function rateLimitWait(error: unknown): number | undefined {
  const { status, response, headers = response?.headers ?? {}, errors } = error as Failure;
  const limited = status === 429 || errors?.some(({ type }) => type === 'RATE_LIMITED');
  if (!limited && status !== 403) return undefined;
  if (headers['retry-after']) return Number(headers['retry-after']);
  if (headers['x-ratelimit-remaining'] === '0') {
    // By the server's clock, as a self-hosted runner's may be off.
    const now = Date.parse(headers.date ?? '') || Date.now();
    return Math.max(0, Number(headers['x-ratelimit-reset']) + 1 - now / 1000);
  }
  return limited || /rate limit/i.test(messageOf(error)) ? RATE_LIMIT_SECONDS : undefined;
}

export function isRateLimit(error: unknown): boolean {
  return rateLimitWait(error) !== undefined;
}

/** Whether the token lacks the right. A private resource that it may not see is "not found". */
export function isDenial(error: unknown): boolean {
  const { status = 0, errors } = error as Failure;
  return (
    ([401, 403, 404].includes(status) && !isRateLimit(error)) || !!errors?.some(({ type }) => type === 'FORBIDDEN')
  );
}

function isPassing(error: unknown): boolean {
  const { status = 0, errors } = error as Failure;
  return status >= 500 || !!errors?.some(({ type }) => type === undefined);
}

export type Retry = <T>(step: () => Promise<T>) => Promise<T>;

/**
 * Repeats a whole step, never one request: a write that failed may still have landed, so a step starts by reading
 * what is there. That rules out Octokit's plugins: plugin-retry resends a POST blindly, and plugin-throttling puts
 * seconds between all writes.
 */
export function createRetry(): Retry {
  let patience = PATIENCE_SECONDS;
  return async (step) => {
    for (let attempt = 0; ; attempt++) {
      try {
        return await step();
      } catch (error) {
        const wait = rateLimitWait(error) ?? (isPassing(error) ? BACK_OFF[attempt] : undefined);
        if (wait === undefined || !(wait <= patience) || attempt >= BACK_OFF.length) throw error;
        patience -= wait;
        await sleep(wait * 1000);
      }
    }
  };
}
