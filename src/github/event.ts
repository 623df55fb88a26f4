import { readFileSync } from 'node:fs';
import { CannotRunError } from '../errors.js';

/** The parts of an event's payload that the Action reads. */
interface Payload {
  pull_request?: { number: number; state: string; head: { sha: string } };
  merge_group?: { base_sha: string; base_ref: string };
  before?: string;
  forced?: boolean;
  deleted?: boolean;
  repository?: { default_branch?: string };
}

export interface WorkflowEvent {
  name: string;
  /** The commit to check. */
  sha: string;
  ref: string | undefined;
  payload: Payload;
  serverUrl: string;
  owner: string;
  repo: string;
}

function runnerVariable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new CannotRunError(`${name} is not set: outside GitHub Actions, run the command \`preapply check\` instead.`);
}

// @actions/github has this as `context`, but importing it loads Octokit, which many runs never need.
export function readEvent(): WorkflowEvent {
  const [owner = '', repo = ''] = runnerVariable('GITHUB_REPOSITORY').split('/');
  return {
    name: runnerVariable('GITHUB_EVENT_NAME'),
    sha: runnerVariable('GITHUB_SHA'),
    ref: process.env.GITHUB_REF,
    payload: JSON.parse(readFileSync(runnerVariable('GITHUB_EVENT_PATH'), 'utf8')) as Payload,
    serverUrl: process.env.GITHUB_SERVER_URL || 'https://github.com',
    owner,
    repo,
  };
}
