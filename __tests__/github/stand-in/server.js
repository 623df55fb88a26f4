import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { answer, TOKENS } from './api.js';
import { send } from './faults.js';
import { serveGit } from './git-server.js';

export const REPOSITORY = 'shop/deploy';

/** A stand-in for GitHub on loopback: git over HTTP, and the parts of the REST and GraphQL APIs about a pull request. */
export class GitHub {
  /** API requests, as `{route, body, status}`. */
  requests = [];
  fetches = 0;
  /** Sees each API request and its number, and may give a fault to use in place of the reply. */
  intercept = () => undefined;

  /** An `enterprise` server has its API under `/api`. */
  constructor(pull, { enterprise = false } = {}) {
    this.pull = pull;
    this.restPrefix = enterprise ? '/api/v3' : '';
    this.graphqlPath = enterprise ? '/api/graphql' : '/graphql';
    this.server = createServer(async (request, response) => this.#serve(request, response, await buffer(request)));
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  #serve(request, response, bytes) {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const gitPrefix = `/${REPOSITORY}.git`;
    if (url.pathname.startsWith(gitPrefix)) {
      this.fetches++;
      const tokens = Object.keys(TOKENS).filter((token) => TOKENS[token].contents);
      const path = url.pathname.slice(gitPrefix.length);
      return serveGit(request, response, bytes, { directory: this.pull.origin.directory, path, tokens });
    }

    const entry = {
      route: `${request.method} ${this.#pathOf(url)}`,
      body: bytes.length > 0 ? JSON.parse(bytes) : undefined,
    };
    const handle = () => {
      const reply = answer(this.pull, { ...entry, url, authorization: request.headers.authorization });
      entry.status = reply.status;
      return reply;
    };
    const fault = this.intercept(entry, this.requests.length);
    this.requests.push(entry);
    return fault ? fault(response, handle) : send(response, handle());
  }

  #pathOf({ pathname }) {
    const prefix = `${this.restPrefix}/repos/${REPOSITORY}`;
    if (pathname === this.graphqlPath) return '/graphql';
    return pathname.startsWith(prefix)
      ? pathname.slice(prefix.length).replace(/\d{10,}$/, 'ID')
      : `unknown ${pathname}`;
  }
}
