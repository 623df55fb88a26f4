import type { Delivery } from '../scope.js';

/** An entry of an Argo CD Application's `ignoreDifferences`. A null in a path stands for every item or member. */
export interface IgnoredFields {
  group: string;
  kind: string;
  name: string;
  namespace: string;
  paths: (string | null)[][];
}

/** The settings of a scope's owner that decide how its objects are sent. */
export interface Policy {
  /** With `helm`, whoever runs Helm is not known, and may be Argo CD. */
  applier: 'unknown' | 'helm' | 'flux' | 'flux-helm' | 'argocd';
  mode?: Delivery['mode'];
  /** What happens to every object instead of an update. */
  instead?: Delivery['instead'];
  /** Why objects that leave the scope stay in the cluster. */
  orphanedBy?: string;
  /** Why they stay when the owner itself is deleted. */
  outlivesOwnerBy?: string;
  ownerDeleted?: boolean;
  /** What a HelmRelease cannot change without being uninstalled and installed again. */
  installation?: string;
  reinstallsRenamedChart?: boolean;
  /** What a chart has in crds/ is installed once and never upgraded. */
  leavesCrds?: boolean;
  ignored?: readonly IgnoredFields[];
}

export const NO_OWNER: Policy = { applier: 'unknown' };
