import { Refusal } from './pull.js';

const DENIED = 'Resource not accessible by integration';

/** Tokens by their text. `pulls` and `contents` are the job's permissions. */
export const TOKENS = {
  'write-token': { login: 'github-actions[bot]', pulls: 'write', contents: 'read' },
  'resolving-token': { login: 'github-actions[bot]', pulls: 'write', contents: 'write' },
  'read-token': { login: 'github-actions[bot]', pulls: 'read', contents: 'read' },
  'contents-token': { login: 'github-actions[bot]', contents: 'read' },
  'app-token': { login: 'some-app[bot]', pulls: 'write', contents: 'read' },
  'empty-token': { login: 'github-actions[bot]' },
};

/** Each gives a status and a body. A body that is a list is paged. */
const ROUTES = {
  'GET /pulls/7': ({ pull }) => [200, { number: pull.number, head: { sha: pull.head } }],
  'GET /pulls/7/files': ({ pull }) => [200, pull.files],
  'GET /pulls/7/comments': ({ pull }) => [200, pull.comments],
  'GET /pulls/7/reviews': ({ pull }) => [200, pull.reviews],
  'GET /issues/7/comments': ({ pull }) => [200, pull.timeline],
  'POST /pulls/7/reviews': ({ pull, login, body }) => [200, pull.addReview(login, body)],
  'POST /pulls/7/comments': ({ pull, login, body }) => [201, pull.addComment(login, body)],
  'POST /issues/7/comments': ({ pull, login, body }) => [201, pull.addToTimeline(login, body.body)],
  'PATCH /pulls/comments/ID': ({ pull, id, body }) => [200, pull.edit(pull.comments, id, body.body)],
  'PATCH /issues/comments/ID': ({ pull, id, body }) => [200, pull.edit(pull.timeline, id, body.body)],
  'DELETE /pulls/comments/ID': ({ pull, id }) => [204, void pull.remove(pull.comments, id)],
  'DELETE /issues/comments/ID': ({ pull, id }) => [204, void pull.remove(pull.timeline, id)],
  'DELETE /pulls/7/reviews/ID': ({ pull, id }) => [200, pull.deleteReview(id)],
};

function paged(list, url) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', page + 1);
  const headers = page * size < list.length ? { link: `<${next}>; rel="next"` } : {};
  return { status: 200, headers, body: list.slice((page - 1) * size, page * size) };
}

function threadsPage(pull, query, cursor) {
  const start = Number(cursor ?? 0);
  const end = start + Math.min(100, Number(/reviewThreads\(first: (\d+)/.exec(query)[1]));
  const nodes = pull.threads.slice(start, end).map(({ id }) => ({
    id: `thread-${id}`,
    isResolved: pull.resolved.has(id),
    comments: { nodes: [{ fullDatabaseId: String(id) }] },
  }));
  return { nodes, pageInfo: { hasNextPage: end < pull.threads.length, endCursor: String(end) } };
}

/** GraphQL answers 200 whatever happens. */
function graphql(pull, { login, pulls, contents }, { query, variables }) {
  if (query.includes('viewer')) return { data: { viewer: { login } } };
  if (query.includes('reviewThreads') && pulls) {
    return { data: { repository: { pullRequest: { reviewThreads: threadsPage(pull, query, variables.cursor) } } } };
  }
  if (query.includes('resolveReviewThread') && pulls === 'write' && contents === 'write') {
    pull.resolved.add(Number(variables.threadId.replace('thread-', '')));
    return { data: { resolveReviewThread: { thread: { id: variables.threadId } } } };
  }
  return { data: null, errors: [{ type: 'FORBIDDEN', message: DENIED }] };
}

/** `route` is the method and the path below the repository, with a long number as `ID`. */
export function answer(pull, { route, url, authorization, body }) {
  const token = TOKENS[/^(?:token|bearer) (.*)/i.exec(authorization ?? '')?.[1]];
  if (!token) return { status: 401, body: { message: 'Bad credentials' } };
  if (route === 'POST /graphql') return { status: 200, body: graphql(pull, token, body) };
  if (!ROUTES[route] || !(token.pulls || token.contents)) return { status: 404, body: { message: 'Not Found' } };

  const needed = route.startsWith('GET') ? 'read' : 'write';
  if (token.pulls !== 'write' && token.pulls !== needed) {
    return {
      status: 403,
      headers: { 'x-accepted-github-permissions': `pull_requests=${needed}` },
      body: { message: DENIED },
    };
  }
  try {
    const [status, reply] = ROUTES[route]({ pull, login: token.login, body, id: url.pathname.split('/').at(-1) });
    return Array.isArray(reply) ? paged(reply, url) : { status, body: reply };
  } catch (error) {
    if (error instanceof Refusal) return { status: error.status, body: error.body };
    throw error;
  }
}
