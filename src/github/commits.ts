import * as core from '@actions/core';
import { CannotRunError } from '../errors.js';
import { FetchError, type Checkout } from './checkout.js';
import type { WorkflowEvent } from './event.js';

const NO_COMMIT = /^0+$/;

export interface Commits {
  checked: string;
  /** Stands in for the cluster. Undefined where nothing came before, so that every manifest is new. */
  base: string | undefined;
  /** Set where the commit to check is a pull request's test merge. */
  pull?: { number: number; head: string };
}

/** Whether the change is yet to be merged. */
export function isProposal({ payload }: WorkflowEvent): boolean {
  return payload.pull_request !== undefined || payload.merge_group !== undefined;
}

/** Why there is nothing to check, if so. */
export function reasonToSkip({ name, payload }: WorkflowEvent): string | undefined {
  if (name === 'push' && payload.deleted) return 'This push deletes a branch or a tag, so there is nothing to check.';
  if (payload.pull_request?.state === 'closed') return 'The pull request is closed, so there is nothing to check.';
  return undefined;
}

/** Its checkout lacks the change, so a pass would say nothing, and it is not safe to bring the change in. */
export function refuseEvent({ name }: WorkflowEvent): void {
  if (name !== 'pull_request_target') return;
  throw new CannotRunError(
    'pull_request_target gives secrets and a write token to a run that would render files from a fork; use pull_request, where forks get annotations and a job summary.',
  );
}

/** Where the commit left the default branch. Undefined on that branch itself. */
async function forkPoint({ sha, ref, payload }: WorkflowEvent, checkout: Checkout): Promise<string | undefined> {
  const branch = payload.repository?.default_branch;
  if (branch !== undefined && ref === `refs/heads/${branch}` && checkout.commit === sha) return undefined;
  return checkout.mergeBase(
    await checkout.fetchTip(branch === undefined ? 'HEAD' : `refs/heads/${branch}`),
    checkout.commit,
  );
}

async function pushBase(event: WorkflowEvent, checkout: Checkout): Promise<string | undefined> {
  const { before = '0' } = event.payload;
  if (NO_COMMIT.test(before)) return forkPoint(event, checkout);
  try {
    await checkout.require(before);
    return before;
  } catch (error) {
    // After a force push the server may have dropped the old tip.
    const base = event.payload.forced && error instanceof FetchError ? await forkPoint(event, checkout) : undefined;
    if (base === undefined || base === checkout.commit) throw error;
    core.warning('The commit before this force push is gone, so the branch is compared with the default branch.');
    return base;
  }
}

async function eventBase(event: WorkflowEvent, checkout: Checkout): Promise<string | undefined> {
  if (event.name === 'push') return pushBase(event, checkout);
  const group = event.payload.merge_group;
  if (!group) {
    const base = await forkPoint(event, checkout);
    return base === checkout.commit ? undefined : base;
  }
  // `base_sha` may be an earlier entry of the queue. Where only the last entry must pass, it answers for them all.
  await checkout.require(group.base_sha);
  return checkout.mergeBase(await checkout.fetchTip(group.base_ref), group.base_sha);
}

/** Finds the commits that an event is about, and fetches those that the clone lacks. */
export async function findCommits(
  event: WorkflowEvent,
  checkout: Checkout,
  inputs: { base?: string; all?: boolean },
): Promise<Commits> {
  const { pull_request: pull } = event.payload;
  // A verdict that admits a change has to be about that change, whatever the job has checked out.
  const checked = isProposal(event) ? event.sha : checkout.commit;
  if (checked !== checkout.commit) await checkout.require(checked);
  const chosen = inputs.base && (await checkout.mergeBase(await checkout.resolve(inputs.base), checked));
  if (!pull) {
    const needsBase = !inputs.all || isProposal(event);
    return { checked, base: chosen || (needsBase ? await eventBase(event, checkout) : undefined) };
  }

  // The payload's `base.sha` can be older than the test merge, and would blame this change for others' commits.
  const [base, head] = await checkout.parentsOf(checked);
  if (base === undefined || head !== pull.head.sha) {
    throw new CannotRunError(
      `${checked} is not the test merge of the pull request's head; push again to have GitHub make one.`,
    );
  }
  await checkout.require(base, head);
  return { checked, base: chosen || base, pull: { number: pull.number, head } };
}
