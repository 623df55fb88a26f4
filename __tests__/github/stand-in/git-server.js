import { spawn } from 'node:child_process';
import { GIT_ENV } from './origin.js';

export const basic = (token) => `basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;

/** Serves a private repository over HTTP through git's own server. */
export function serveGit(request, response, body, { directory, path, tokens }) {
  const credentials = request.headersDistinct.authorization ?? [];
  if (credentials.length > 1) return response.writeHead(400).end('Duplicate header: "Authorization"');
  if (!tokens.some((token) => credentials[0] === basic(token))) {
    return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
  }
  const backend = spawn('git', ['http-backend'], {
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: directory,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      PATH_INFO: path,
      QUERY_STRING: request.url.split('?')[1],
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  const chunks = [];
  backend.stdout.on('data', (chunk) => chunks.push(chunk));
  backend.on('close', () => {
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('utf8', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
  });
  backend.stdin.on('error', () => {}).end(body);
}
