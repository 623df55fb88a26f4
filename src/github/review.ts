import * as core from '@actions/core';
import { messageOf } from '../errors.js';
import { logLine } from '../report/github.js';
import type { Finding } from '../verdict/result.js';
import { clearedComment, findingComment, reviewBody, type Voice } from './comment-text.js';
import type { Place } from './placement.js';
import { planReview, type Plan } from './plan.js';
import type { PullRequest } from './pull-request.js';
import { statusOf } from './retry.js';

async function isAccepted(write: Promise<void>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
    core.info(logLine(`GitHub refused a comment: ${messageOf(error)}`));
    return false;
  }
}

/** One comment that GitHub cannot place fails the whole review, and the reply does not say which. */
async function addComments(pull: PullRequest, comments: Plan['add'], voice: Voice): Promise<Finding[]> {
  if (comments.length === 0 || (await isAccepted(pull.addReview(reviewBody(comments.length, voice), comments)))) {
    return comments.map(({ finding }) => finding);
  }
  const added: Finding[] = [];
  for (const comment of comments) {
    if (await isAccepted(pull.addComment(comment))) added.push(comment.finding);
  }
  return added;
}

/** A comment that somebody answered is never deleted. */
async function retireComments(pull: PullRequest, comments: Plan['retire'], voice: Voice): Promise<void> {
  for (const { comment } of comments) {
    if (!comment.answered) await pull.deleteComment(comment.commentId);
  }
  const answered = comments.filter(({ comment }) => comment.answered);
  // Before the edit, which marks the work as done: a thread that a person then opens again stays open.
  const settled = answered.filter(({ fixed }) => fixed).map(({ comment }) => comment.commentId);
  if (settled.length > 0) await pull.resolveThreads(settled);
  for (const { comment, fixed } of answered) {
    await pull.editComment(comment.commentId, clearedComment(comment.body, comment.findingId, fixed, voice));
  }
}

/** Brings the comments on lines up to date, and gives the findings that then have one. It is safe to repeat. */
export async function updateReview(
  pull: PullRequest,
  findings: readonly Finding[],
  places: ReadonlyMap<Finding, Place>,
  voice: Voice,
): Promise<Finding[]> {
  const wanted = findings.map((finding) => {
    const place = places.get(finding);
    return { finding, place, body: findingComment(finding, place, voice) };
  });
  const { add, edit, retire, inPlace } = planReview(wanted, await pull.findingComments(voice.key));
  if (add.length + edit.length + retire.length === 0) return inPlace;

  await pull.assertCurrent();
  const added = await addComments(pull, add, voice);
  for (const { comment, body } of edit) await pull.editComment(comment.commentId, body);
  await retireComments(pull, retire, voice);
  return [...inPlace, ...added];
}
