import { posix } from 'node:path';
import { lazy } from '../../collections.js';
import { deliveryUnder } from '../delivery/index.js';
import type { Policy } from '../delivery/policy.js';
import type { Match } from '../discovery/match.js';
import type { Target } from '../discovery/target.js';
import type { LoadedScope } from '../scope.js';
import type { Files } from './files.js';
import type { Finisher } from './finisher.js';
import type { Workspace } from './workspace.js';

const CRDS_FOLDER = "Helm's handling of a chart's crds/ folder";

/** Adds to an owner's settings what follows from the way that they change. */
export function deliveryIn(workspace: Workspace, match: Match, finisher: Finisher): LoadedScope['deliveryOf'] {
  const policy = lazy(() => policyOf(workspace, match));
  return (before, after) => {
    const delivery = deliveryUnder(policy(), before, after);
    const { applier, leavesCrds } = policy();
    if (!finisher.installedOnce.has((after ?? before)!) || applier === 'argocd') return delivery;
    return {
      ...delivery,
      orphanedBy: CRDS_FOLDER,
      ...(leavesCrds && { instead: { action: 'never-updated', by: CRDS_FOLDER } }),
    };
  };
}

function policyOf(workspace: Workspace, { base, head }: Match): Policy {
  if (!head) return { ...base!.policy, ownerDeleted: base!.owner !== undefined };
  const { policy } = head;
  if (base?.policy.applier !== 'flux-helm' || policy.applier !== 'flux-helm') return policy;
  const isRenamed = chartName(workspace.base, base) !== chartName(workspace.head, head);
  if (base.policy.installation !== policy.installation || (policy.reinstallsRenamedChart && isRenamed)) {
    return { ...policy, instead: { action: 'recreated-always', by: "the release's new name, namespace or chart" } };
  }
  return policy;
}

function chartName({ snapshot }: Files, { build }: Target): string {
  if (build.tool === 'helm' && build.remote) return build.remote.name;
  return snapshot.settings(posix.join(build.directory, 'Chart.yaml')).get('name').string;
}
