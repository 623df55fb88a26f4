// What git needs to read the job's clone and to fetch into it. All of it is passed in the environment, so that nothing
// stays behind for later steps.
import * as core from '@actions/core';
import { dirname, resolve } from 'node:path';
import { Git } from '../git/git.js';

/** The variables that add one setting to those that the environment has. */
function gitSetting(key: string, value: string): Record<string, string> {
  const index = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: key,
    [`GIT_CONFIG_VALUE_${index}`]: value,
  };
}

/**
 * In a container job the workspace belongs to another user, so git refuses to read it. actions/checkout lifts that for
 * its own step only. The clone's root is `cwd` or a directory above it in the workspace.
 */
export function trustWorkspace(cwd: string): void {
  const workspace = resolve(process.env.GITHUB_WORKSPACE ?? '.');
  for (let path = resolve(cwd); path.startsWith(workspace) && path !== dirname(path); path = dirname(path)) {
    Object.assign(process.env, gitSetting('safe.directory', path));
  }
}

/** For a checkout that kept no credentials. They go to that server only, and stay off the disk and off command lines. */
export async function gitCredentials(cwd: string, serverUrl: string, token: string): Promise<Record<string, string>> {
  if (token === '') return {};
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  // GitHub refuses a request with two of these headers.
  const { stdout } = await new Git(cwd).attempt('config', '--get-all', key);
  if (/^authorization:/im.test(stdout)) return {};

  const secret = Buffer.from(`x-access-token:${token}`).toString('base64');
  core.setSecret(secret);
  return gitSetting(key, `AUTHORIZATION: basic ${secret}`);
}
