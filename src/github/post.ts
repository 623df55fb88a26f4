import * as core from '@actions/core';
import { messageOf } from '../errors.js';
import { logLine } from '../report/github.js';
import type { CheckResult, Finding } from '../verdict/result.js';
import { isWorthComment, summaryComment, type Voice } from './comment-text.js';
import type { HeadLine } from './head-lines.js';
import { placeFindings } from './placement.js';
import { PullRequest, SupersededError } from './pull-request.js';
import { createRetry, isDenial, isRateLimit, type Retry } from './retry.js';
import { updateReview } from './review.js';

const ELSEWHERE = 'The findings are in the annotations and the job summary.';

export interface Posting {
  token: string;
  address: { owner: string; repo: string; number: number };
  result: CheckResult;
  headLines: ReadonlyMap<Finding, HeadLine>;
  voice: Voice;
}

/** One comment, edited in place. It is safe to repeat. */
async function updateSummary(
  pull: PullRequest,
  result: CheckResult,
  commented: Finding[],
  voice: Voice,
): Promise<void> {
  const body = summaryComment(result, new Set(commented.map(({ fingerprint }) => fingerprint)), voice);
  const [first, ...copies] = await pull.summaryComments(voice.key);
  if (first ? first.body === body && copies.length === 0 : !isWorthComment(result)) return;

  await pull.assertCurrent();
  if (!first) await pull.addSummary(body);
  else if (first.body !== body) await pull.editSummary(first.commentId, body);
  for (const { commentId } of copies) await pull.deleteSummary(commentId);
}

/** A write that timed out can land after the list that missed it. One more pass then finds the copy and removes it. */
async function settle<T>(retry: Retry, update: () => Promise<T>): Promise<T> {
  let passes = 0;
  const outcome = await retry(() => {
    passes++;
    return update();
  });
  return passes > 1 ? retry(update) : outcome;
}

function warn(what: string, error: unknown): void {
  core.warning(logLine(`Could not update ${what}: ${messageOf(error).slice(0, 200)}. ${ELSEWHERE}`));
}

async function postBoth({ token, address, result, headLines, voice }: Posting): Promise<void> {
  const pull = new PullRequest(token, address, voice.commit);
  const retry = createRetry();
  let commented: Finding[] = [];
  try {
    const files = result.findings.length > 0 ? await retry(() => pull.files()) : [];
    const places = placeFindings(result.findings, headLines, files);
    commented = await settle(retry, () => updateReview(pull, result.findings, places, voice));
  } catch (error) {
    if (error instanceof SupersededError || isDenial(error) || isRateLimit(error)) throw error;
    // The summary may still get through, and then it lists every finding.
    warn('the review', error);
  }
  await settle(retry, () => updateSummary(pull, result, commented, voice));
}

/** Never throws: trouble with posting does not change the verdict. */
export async function post(posting: Posting): Promise<void> {
  try {
    await postBoth(posting);
  } catch (error) {
    if (error instanceof SupersededError) {
      core.info('The pull request has a newer commit, so the comments are left to the run for that one.');
    } else if (isDenial(error)) {
      core.info(`The token may not comment: that takes \`pull-requests: write\`, which forks never get. ${ELSEWHERE}`);
    } else {
      warn('the comments', error);
    }
  }
}
