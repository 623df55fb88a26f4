import * as core from '@actions/core';
import { Git } from '../git/git.js';

/**
 * What git needs in its environment to fetch from the server, where the checkout kept no credentials. They go to
 * that server only, and stay off the disk and off command lines.
 */
export async function gitCredentials(cwd: string, serverUrl: string, token: string): Promise<Record<string, string>> {
  if (token === '') return {};
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  // GitHub refuses a request with two of these headers.
  const { stdout } = await new Git(cwd).attempt('config', '--get-all', key);
  if (/^authorization:/im.test(stdout)) return {};

  const secret = Buffer.from(`x-access-token:${token}`).toString('base64');
  core.setSecret(secret);
  const index = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: key,
    [`GIT_CONFIG_VALUE_${index}`]: `AUTHORIZATION: basic ${secret}`,
  };
}
