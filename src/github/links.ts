import { urlPath, type Links } from '../report/links.js';
import type { Finding } from '../verdict/result.js';
import type { Commits } from './commits.js';
import type { WorkflowEvent } from './event.js';
import type { HeadLine } from './head-lines.js';

export function repositoryUrl({ serverUrl, owner, repo }: WorkflowEvent): string {
  return `${serverUrl}/${owner}/${repo}`;
}

/** Rules link to the copy of the Action that is running. One that runs from a local path has no address. */
function ruleUrl(serverUrl: string, id: string): string | undefined {
  const { GITHUB_ACTION_REPOSITORY: repository, GITHUB_ACTION_REF: ref } = process.env;
  if (!repository || !ref || id.startsWith('custom/')) return undefined;
  return `${serverUrl}/${repository}/blob/${urlPath(ref)}/docs/rules/${id}.md`;
}

export function linksFor(
  event: WorkflowEvent,
  { checked, base, pull }: Commits,
  headLines: ReadonlyMap<Finding, HeadLine>,
): Links {
  return {
    rule: (id) => ruleUrl(event.serverUrl, id),
    finding: (finding) => {
      const inHead = headLines.get(finding);
      const { file, line } = inHead ?? finding;
      const commit = finding.side === 'base' ? base : inHead ? pull?.head : checked;
      return `${repositoryUrl(event)}/blob/${commit}/${urlPath(file)}#L${line}`;
    },
  };
}
