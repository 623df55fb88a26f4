import * as core from '@actions/core';
import { check } from '../check.js';
import type { CheckResult } from '../verdict/result.js';
import { Checkout } from './checkout.js';
import { findCommits, isProposal, reasonToSkip, refuseEvent } from './commits.js';
import { readEvent } from './event.js';
import { gitCredentials, trustWorkspace } from './git-access.js';
import { findHeadLines, type HeadLine } from './head-lines.js';
import { identityOf } from './identity.js';
import { readInputs } from './inputs.js';
import { annotate, setOutputs, writeJobSummary, writeReports } from './job.js';
import { linksFor, repositoryUrl } from './links.js';

const NOTHING: CheckResult = {
  version: 1,
  findings: [],
  changes: [],
  skipped: [],
  summary: { passed: true, errors: 0, warnings: 0, notices: 0, checked: 0, notChecked: 0 },
};

/** One step of a workflow, from the event to the comments. Gives the verdict. */
export async function run(): Promise<boolean> {
  const inputs = readInputs();
  const event = readEvent();
  refuseEvent(event);
  const skip = reasonToSkip(event);
  if (skip !== undefined) {
    core.info(skip);
    writeReports(NOTHING, {}, inputs.reports);
    setOutputs(NOTHING.summary);
    return true;
  }

  const { token, workingDirectory: cwd, paths, config, failOn, strict, shard } = inputs;
  trustWorkspace(cwd);
  const gitEnv = await gitCredentials(cwd, event.serverUrl, token);
  const checkout = await Checkout.open(cwd, gitEnv);
  const commits = await findCommits(event, checkout, inputs);
  const { checked, base, pull } = commits;
  const all = inputs.all || base === undefined;
  const configFromBase = isProposal(event);
  const head = checked === checkout.commit ? undefined : checked;
  core.info(all ? `Auditing every manifest of ${checked}.` : `Checking the change from ${base} to ${checked}.`);
  const result = await check({
    ...{ cwd, paths, config, configFromBase, failOn, strict, shard, gitEnv, head, all },
    ...((!all || configFromBase) && { base, exactBase: true }),
  });

  const headLines = pull
    ? await findHeadLines(checkout.git, result.findings, pull.head, head)
    : new Map<never, HeadLine>();
  const links = linksFor(event, commits, headLines);
  const identity = identityOf(inputs);
  annotate(result, headLines);
  writeReports(result, links, inputs.reports);
  setOutputs(result.summary);
  await writeJobSummary(result, links, identity.label);

  if (pull && inputs.comments && token !== '') {
    const { post } = await import('./post.js');
    const checksUrl = `${repositoryUrl(event)}/pull/${pull.number}/checks`;
    const address = { owner: event.owner, repo: event.repo, number: pull.number };
    await post({ token, address, result, headLines, voice: { ...identity, links, commit: pull.head, checksUrl } });
  }
  return result.summary.passed;
}
