import { getOctokit } from '@actions/github';
import { setFlagsFromString } from 'node:v8';
import { readMarker, type Marker } from './marker.js';
import type { ChangedFile, Place } from './placement.js';
import type { Posted } from './plan.js';
import { isDenial, statusOf } from './retry.js';

/** GitHub gives up on a request after 10 seconds, so one that takes longer has been lost on the way. */
const TIMEOUT_MS = 15_000;
const JOB_TOKEN_LOGIN = 'github-actions[bot]';

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;
const RESOLVE = 'mutation ($threadId: ID!) { resolveReviewThread(input: { threadId: $threadId }) { thread { id } } }';

interface ThreadPage {
  nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface Authored {
  body?: string;
  user: { login: string } | null;
}

export interface NewComment {
  place: Place;
  body: string;
}

/** Throws this when the pull request has a newer head than the one that was checked. */
export class SupersededError extends Error {}

function commentFields({ place: { path, side, line }, body }: NewComment) {
  return { path, side, line, body };
}

/** Another run or a person may have deleted the comment since it was listed. */
function unlessGone(error: unknown): void {
  if (statusOf(error) !== 404) throw error;
}

/** The requests that the Action makes about one pull request, at the commit that was checked. */
export class PullRequest {
  private readonly octokit;
  private readonly repository;
  private readonly pull;
  private viewer: string | undefined;

  constructor(
    token: string,
    { owner, repo, number }: { owner: string; repo: string; number: number },
    private readonly commit: string,
  ) {
    this.repository = { owner, repo };
    this.pull = { owner, repo, pull_number: number };
    // Octokit's HTTP parser is WebAssembly. Optimising it takes longer than all our requests, and Node waits for that at exit.
    setFlagsFromString('--liftoff-only');
    this.octokit = getOctokit(token);
    // A `request` option on getOctokit would discard its proxy settings.
    this.octokit.hook.before('request', (options) => {
      options.request = { ...options.request, signal: AbortSignal.timeout(TIMEOUT_MS) };
    });
    // Octokit turns a reply that breaks off into an empty list, which would have every comment posted again.
    this.octokit.hook.after('request', ({ status, data }) => {
      if (status === 200 && typeof data !== 'object')
        throw Object.assign(new Error('The reply broke off'), { status: 502 });
    });
  }

  /** GitHub takes comments on an old commit without complaint. Call this between reading and writing. */
  async assertCurrent(): Promise<void> {
    const { data } = await this.octokit.rest.pulls.get(this.pull);
    if (data.head.sha !== this.commit) throw new SupersededError();
  }

  files(): Promise<ChangedFile[]> {
    return this.octokit.paginate(this.octokit.rest.pulls.listFiles, { ...this.pull, per_page: 100 });
  }

  async findingComments(key: string): Promise<Posted[]> {
    const all = await this.octokit.paginate(this.octokit.rest.pulls.listReviewComments, {
      ...this.pull,
      per_page: 100,
    });
    const answered = new Set(all.map((comment) => comment.in_reply_to_id));
    const roots = all.filter((comment) => !comment.in_reply_to_id);
    return (await this.ours(roots, 'finding', key)).map(({ id, body, path, line }) => ({
      commentId: Number(id),
      findingId: readMarker(body)?.id ?? '',
      body,
      path,
      line: line ?? undefined,
      answered: answered.has(id),
    }));
  }

  async summaryComments(key: string): Promise<{ commentId: number; body: string | undefined }[]> {
    const issue = { ...this.repository, issue_number: this.pull.pull_number, per_page: 100 };
    const all = await this.octokit.paginate(this.octokit.rest.issues.listComments, issue);
    return (await this.ours(all, 'summary', key)).map(({ id, body }) => ({ commentId: Number(id), body }));
  }

  async addReview(body: string, comments: readonly NewComment[]): Promise<void> {
    const review = { commit_id: this.commit, event: 'COMMENT', body, comments: comments.map(commentFields) } as const;
    await this.octokit.rest.pulls.createReview({ ...this.pull, ...review });
  }

  async addComment(comment: NewComment): Promise<void> {
    await this.octokit.rest.pulls.createReviewComment({
      ...this.pull,
      commit_id: this.commit,
      ...commentFields(comment),
    });
  }

  async editComment(comment_id: number, body: string): Promise<void> {
    await this.octokit.rest.pulls.updateReviewComment({ ...this.repository, comment_id, body }).catch(unlessGone);
  }

  async deleteComment(comment_id: number): Promise<void> {
    await this.octokit.rest.pulls.deleteReviewComment({ ...this.repository, comment_id }).catch(unlessGone);
  }

  async addSummary(body: string): Promise<void> {
    await this.octokit.rest.issues.createComment({ ...this.repository, issue_number: this.pull.pull_number, body });
  }

  async editSummary(comment_id: number, body: string): Promise<void> {
    await this.octokit.rest.issues.updateComment({ ...this.repository, comment_id, body });
  }

  async deleteSummary(comment_id: number): Promise<void> {
    await this.octokit.rest.issues.deleteComment({ ...this.repository, comment_id }).catch(unlessGone);
  }

  /** Resolves the threads that start with these comments, if the token may: it takes `contents: write`. */
  async resolveThreads(commentIds: readonly number[]): Promise<void> {
    try {
      for await (const { id, isResolved, comments } of this.threads()) {
        if (!isResolved && commentIds.includes(Number(comments.nodes[0]?.fullDatabaseId))) {
          await this.octokit.graphql(RESOLVE, { threadId: id });
        }
      }
    } catch (error) {
      if (!isDenial(error)) throw error;
    }
  }

  private async *threads(): AsyncGenerator<ThreadPage['nodes'][number]> {
    type Reply = { repository: { pullRequest: { reviewThreads: ThreadPage } } };
    let cursor: string | null = null;
    do {
      const reply: Reply = await this.octokit.graphql(THREADS, {
        ...this.repository,
        number: this.pull.pull_number,
        cursor,
      });
      const { nodes, pageInfo } = reply.repository.pullRequest.reviewThreads;
      yield* nodes;
      cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
    } while (cursor !== null);
  }

  /** Anyone can paste a marker, so the author counts too. Only GraphQL tells an app's token who it is. */
  private async ours<T extends Authored>(comments: readonly T[], kind: Marker['kind'], key: string): Promise<T[]> {
    const candidates = comments.filter(({ body }) => {
      const marker = readMarker(body);
      return marker?.kind === kind && marker.key === key;
    });
    if (candidates.every(({ user }) => user?.login === JOB_TOKEN_LOGIN)) return candidates;
    this.viewer ??= (
      await this.octokit.graphql<{ viewer: { login: string } }>('query { viewer { login } }')
    ).viewer.login;
    const logins = [JOB_TOKEN_LOGIN, this.viewer, `${this.viewer}[bot]`];
    return candidates.filter(({ user }) => user && logins.includes(user.login));
  }
}
