export function send(response, { status, headers, body }) {
  response
    .writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers })
    .end(JSON.stringify(body));
}

function badGateway(response) {
  response.writeHead(502, { 'content-type': 'text/html' }).end('<html>\n<h1>Bad gateway</h1>\n</html>');
}

const limit = (status, message, headers) => (response) => send(response, { status, headers, body: { message } });
const SECONDARY = 'You have exceeded a secondary rate limit.';

/** The server's clock is far from the runner's. */
const exhausted = (seconds) =>
  limit(403, 'API rate limit exceeded', {
    date: new Date(1e12).toUTCString(),
    'x-ratelimit-remaining': 0,
    'x-ratelimit-reset': 1e9 + seconds,
  });

/** Each takes the place of the reply. `handle` does what the request asks, and gives the proper reply. */
export const FAULTS = {
  'HTML 502': badGateway,
  'stored, then 502': (response, handle) => {
    handle();
    badGateway(response);
  },
  'stored, then reset': (response, handle) => {
    handle();
    response.destroy();
  },
  'stored, then half a reply': (response, handle) => {
    const { status, body } = handle();
    const text = JSON.stringify(body) ?? '';
    response.writeHead(status, { 'content-type': 'application/json', 'content-length': text.length + 1 });
    response.write(text.slice(0, text.length / 2), () => response.socket.end());
  },
  '403 with retry-after': limit(403, SECONDARY, { 'retry-after': 7 }),
  '429 with retry-after': limit(429, 'Too many requests', { 'retry-after': 7 }),
  '403 without retry-after': limit(403, SECONDARY),
  '429 without retry-after': limit(429, 'Too many requests'),
  'no requests left for 20 seconds': exhausted(20),
};

export const exhaustedForAnHour = exhausted(3600);

export const noReply = () => {};

export const graphqlError = (error) => (response) =>
  send(response, { status: 200, body: { data: null, errors: [error] } });
